// Keeps the crawl's page current. The server renders; this only swaps in what has changed.
const shown = new Map([...document.querySelectorAll("[data-live]")].map((e) => [e.id, e.innerHTML]));

function swap(fresh) {
  if (shown.get(fresh.id) === fresh.innerHTML) return;
  shown.set(fresh.id, fresh.innerHTML);
  const old = document.getElementById(fresh.id);
  for (const { id } of old.querySelectorAll("details[open]")) {
    fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  const controls = "a, button, summary, input";
  const focused = [...old.querySelectorAll(controls)].indexOf(document.activeElement);
  old.replaceWith(fresh);
  fresh.querySelectorAll(controls)[focused]?.focus({ preventScroll: true });
}

async function refresh() {
  let answered = false;
  try {
    const response = await fetch("/crawl/live");
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    page.querySelectorAll("[data-live]").forEach(swap);
    answered = response.ok;
  } catch {
    // The banner below says so.
  }
  document.getElementById("offline").hidden = answered;
  setTimeout(refresh, 1000);
}

setTimeout(refresh, 1000);
