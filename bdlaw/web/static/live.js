// Keeps the crawl's page current. The server renders; this only swaps in what has changed.
const CONTROLS = "a, button, summary, input";
const MILLISECONDS_BETWEEN_POLLS = 1000;

// By id, each live part as the server last sent it.
const lastSent = new Map();
for (const part of document.querySelectorAll("[data-live]")) {
  lastSent.set(part.id, part.innerHTML);
}

// Never by position, which could put the focus on a button that does something else.
function sameControl(control, part) {
  return [...part.querySelectorAll(CONTROLS)].find((other) =>
    control.id ? other.id === control.id : other.outerHTML === control.outerHTML,
  );
}

function swap(fresh) {
  if (lastSent.get(fresh.id) === fresh.innerHTML) return;
  lastSent.set(fresh.id, fresh.innerHTML);
  const old = document.getElementById(fresh.id);
  for (const { id } of old.querySelectorAll("details[open]")) {
    fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  old.replaceWith(fresh);
  if (focused) sameControl(focused, fresh)?.focus({ preventScroll: true });
}

async function update() {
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
}

async function poll() {
  if (!document.hidden) await update();
  setTimeout(poll, MILLISECONDS_BETWEEN_POLLS);
}

setTimeout(poll, MILLISECONDS_BETWEEN_POLLS);
