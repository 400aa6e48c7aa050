// A form marked data-outbox is kept in this browser until the server has it. Its key makes sending it twice harmless.
{
  const { user, unsent, gone } = document.currentScript.dataset;
  const PREFIX = "outbox:";
  const RETRY_MS = 15000;
  const DOUBLE_TAP_MS = 400;

  const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}${user}:`)).sort();
  const read = (key) => JSON.parse(localStorage.getItem(key));
  const tell = (name, target = document) => target.dispatchEvent(new CustomEvent(`outbox:${name}`, { bubbles: true }));
  const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  function show() {
    const rows = keys().map((key) => {
      const row = document.getElementById("waiting-row")?.content.cloneNode(true);
      if (!row) return "";
      const { label, problem } = read(key);
      row.querySelector("[data-part=label]").textContent = label;
      if (problem) row.querySelector("[data-part=state]").textContent = problem;
      row.querySelector("button").addEventListener("click", () => {
        localStorage.removeItem(key);
        show();
      });
      return row;
    });
    document.getElementById("waiting")?.replaceChildren(...rows);
  }

  // Gives {next} once stored, {problem} if it never will be, and nothing if it is worth trying again.
  async function send({ url, body }) {
    try {
      const headers = { "X-Outbox": "1", "X-CSRFToken": csrfToken() };
      const options = { method: "POST", body: new URLSearchParams(body), headers, redirect: "manual" };
      const answer = await fetch(url, { ...options, signal: AbortSignal.timeout(RETRY_MS) });
      if (answer.status === 404) return { problem: gone };
      return [200, 422].includes(answer.status) ? await answer.json() : null;
    } catch {
      return null;
    }
  }

  const outcomes = new Map();
  async function sendAll() {
    let stored = false;
    for (const key of keys()) {
      const item = read(key);
      if (!item || item.problem) continue;
      const outcome = await send(item);
      if (!outcome) break;
      outcomes.set(key, outcome);
      if (outcome.problem) localStorage.setItem(key, JSON.stringify({ ...item, problem: outcome.problem }));
      else localStorage.removeItem(key);
      stored ||= !outcome.problem;
    }
    show();
    if (stored) tell("stored");
  }
  let sending = Promise.resolve();
  const flush = () => (sending = sending.then(sendAll));

  function queue(form, submitter) {
    const fields = new FormData(form, submitter);
    const shared = "inFinder" in form.dataset ? new FormData(document.getElementById("finder")) : null;
    for (const name of shared ? ["date", "meal"] : []) fields.set(name, shared.get(name));
    fields.delete("csrfmiddlewaretoken");
    fields.set("key", randomKey());
    const typed = [...form.querySelectorAll("input:not([type]), input[type=text]")].filter((input) => input.name !== "amount");
    const details = [form.querySelector("[data-amount]")?.textContent, ...typed.map((input) => input.value)];
    const label = [form.dataset.outbox, ...details].filter(Boolean).join(" · ");
    const key = `${PREFIX}${user}:${Date.now()}:${fields.get("key")}`;
    localStorage.setItem(key, JSON.stringify({ url: form.getAttribute("action"), body: [...fields], label }));
    return key;
  }

  function explain(form, problem) {
    const notice = Object.assign(document.createElement("p"), { className: "notice error problem", textContent: problem });
    notice.setAttribute("role", "alert");
    form.prepend(notice);
    notice.scrollIntoView({ block: "nearest" });
  }

  async function submit(form, submitter) {
    form.setAttribute("aria-busy", "true");
    form.querySelector(".problem")?.remove();
    const key = queue(form, submitter);
    tell("queued", form);
    show();
    await flush();
    const { problem, next } = outcomes.get(key) ?? {};
    // While the form is still there to be corrected, its fault is shown in it.
    if (problem && form.isConnected) {
      localStorage.removeItem(key);
      show();
      explain(form, problem);
      tell("refused", form);
    } else if (form.dataset.back) {
      return location.assign(next ?? form.dataset.back);
    }
    setTimeout(() => form.removeAttribute("aria-busy"), DOUBLE_TAP_MS);
  }

  async function forgetPages() {
    await window.caches?.delete("armonia");
    await (await navigator.serviceWorker?.getRegistration())?.unregister();
  }

  async function signOut(form) {
    await flush();
    if (keys().length && !confirm(unsent)) return;
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
    await forgetPages();
    form.submit();
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !form.matches("[data-outbox], #sign-out")) return;
    event.preventDefault();
    if (form.id === "sign-out") signOut(form);
    else if (!form.hasAttribute("aria-busy")) submit(form, event.submitter);
  });

  if (user) {
    show();
    flush();
    addEventListener("online", flush);
    addEventListener("storage", show);
    setInterval(() => keys().length && flush(), RETRY_MS);
  } else {
    // The session has ended. What is waiting stays, for when its owner signs in again.
    forgetPages();
  }
}
