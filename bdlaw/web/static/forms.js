// Comforts for the panel's forms, all of which also work without this script.

// A reload shows the page afresh. It neither posts a refused form again nor repeats a notice.
const { address } = document.querySelector("[data-address]").dataset;
history.replaceState(null, "", address + location.hash);

// A double click is one click, also if the next page has arrived between the two.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});

// What is typed into one form is still there after another form has been sent.
const drafts = [...document.querySelectorAll("[data-draft]")];
for (const input of drafts) {
  input.value = sessionStorage.getItem(input.id) ?? input.value;
  sessionStorage.removeItem(input.id);
}
document.addEventListener("submit", (event) => {
  for (const input of drafts) {
    const isWorthKeeping = input.id === "acts" || input.value !== input.defaultValue;
    if (input.form !== event.target && isWorthKeeping) {
      sessionStorage.setItem(input.id, input.value);
    }
  }
});

// "No pause" is saved as soon as it is ticked, and goes with every form as it is shown.
const paceOf = (box) => (box.checked ? "auto" : "default");
document.addEventListener("change", (event) => {
  if (event.target.id !== "no-pause") return;
  const body = new URLSearchParams({ pace: paceOf(event.target) });
  fetch("/crawl/pace", { method: "POST", body, redirect: "manual", keepalive: true }).catch(() => {
    // live.js says that the server does not answer.
  });
});
document.addEventListener("formdata", (event) => {
  const box = document.getElementById("no-pause");
  const isSettings = event.target.action.endsWith("/settings"); // they may be an older tab's
  if (box && !isSettings) event.formData.set("pace", paceOf(box));
});
