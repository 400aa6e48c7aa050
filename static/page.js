// What every page does.
{
  const zone = document.querySelector("[data-detect-time-zone] [name=time_zone]");
  const local = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zone && [...zone.options].some((option) => option.value === local)) zone.value = local;

  const showFailure = (shown) => document.getElementById("request-failed")?.toggleAttribute("hidden", !shown);
  document.addEventListener("htmx:sendError", () => showFailure(true));
  document.addEventListener("htmx:responseError", () => showFailure(true));
  document.addEventListener("htmx:afterSwap", () => showFailure(false));

  document.addEventListener("focusin", ({ target }) => target.matches("[data-select-all]") && target.select());

  document.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });
}
