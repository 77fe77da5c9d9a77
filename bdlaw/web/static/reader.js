// The reader works without this script. Its buttons stay hidden until the script can serve them.

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => window.print());
}

for (const button of document.querySelectorAll("[data-copy]")) {
  const source = document.getElementById(button.dataset.copy);
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.innerText);
      button.textContent = button.dataset.copied;
    } catch {
      // A page that is served off loopback without HTTPS may not use the clipboard.
      window.getSelection().selectAllChildren(source);
      button.textContent = button.dataset.selected;
    }
  });
}

// Paper cannot be clicked, so whatever is folded is opened for printing.
window.addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  folded.forEach((details) => (details.open = true));
  const foldAgain = () => folded.forEach((details) => (details.open = false));
  window.addEventListener("afterprint", foldAgain, { once: true });
});

// A file that is dropped anywhere on the page is checked at once.
for (const form of document.querySelectorAll("[data-drop]")) {
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    const chosen = new DataTransfer();
    chosen.items.add(event.dataTransfer.files[0]);
    form.elements.file.files = chosen.files;
    form.submit();
  });
}
