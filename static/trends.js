// Starts Dash, and tells it the chosen range and the theme's colours.
{
  const form = document.getElementById("range");
  const { first, last } = form.elements;
  const measures = ["weight", "reading", "intake", "expenditure", "activity", "digestion", "balance", "carb", "protein", "fat"];

  const colours = () => {
    const style = getComputedStyle(document.documentElement);
    const names = { text: "--bs-secondary-color", grid: "--bs-border-color", surface: "--surface" };
    for (const measure of measures) names[measure] = `--chart-${measure}`;
    return Object.fromEntries(Object.entries(names).map(([key, name]) => [key, style.getPropertyValue(name).trim()]));
  };

  const show = () => {
    for (const preset of form.querySelectorAll("[data-first]")) {
      const chosen = preset.dataset.first === first.value && preset.dataset.last === last.value;
      preset.classList.toggle("active", chosen);
      preset.ariaPressed = chosen;
    }
    const range = { first: first.value, last: last.value };
    history.replaceState(null, "", `?${new URLSearchParams(range)}`);
    dash_clientside.set_props("view", { data: { ...range, colours: colours() } });
  };

  form.addEventListener("change", show);
  form.addEventListener("click", ({ target }) => {
    if (!target.dataset.first) return;
    first.value = target.dataset.first;
    last.value = target.dataset.last;
    show();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", show);

  const root = document.getElementById("react-entry-point");
  let started = false;
  const watcher = new MutationObserver(() => {
    if (!started && root.querySelector("#panels")) {
      started = true;
      show();
    }
    if (root.querySelector("#panels > *")) {
      document.getElementById("drawing").remove();
      watcher.disconnect();
    }
  });
  watcher.observe(root, { childList: true, subtree: true });
  new DashRenderer();
}
