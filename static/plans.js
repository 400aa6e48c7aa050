// Keeps each slider, its number and the phase's balance in step. The form's own htmx attributes ask for the forecast.
for (const phase of document.querySelectorAll(".phase")) {
  const [energy, activity] = ["energy", "activity"].map((name) => phase.querySelector(`[name$="-${name}"]`));
  const balance = phase.querySelector("[data-balance]");
  const whole = (field) => Number(field.value.replace("−", "-").replace(/[\s,.](?=\d{3}$)/, "").replace(",", "."));
  const spent = () => Number(phase.dataset.holding) + whole(activity);

  const follow = (changed) => {
    if (changed?.dataset.sets) document.getElementById(changed.dataset.sets).value = changed.value;
    if (changed === balance && Number.isFinite(whole(balance))) energy.value = Math.round(spent() + whole(balance));
    if (changed !== balance) {
      const difference = Math.round(whole(energy) - spent());
      balance.value = Number.isFinite(difference) ? (difference > 0 ? `+${difference}` : difference) : "";
    }
    for (const slider of phase.querySelectorAll("[data-sets]")) {
      if (slider !== changed) slider.value = whole(document.getElementById(slider.dataset.sets));
    }
  };
  phase.addEventListener("input", (event) => follow(event.target));
  follow();
}
