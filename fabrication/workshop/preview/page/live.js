// Follows the server: swaps in what has changed, so that the scroll, the 3D views and the open face stay.
addEventListener("DOMContentLoaded", async () => {
  const live = document.getElementById("live"), overlay = document.getElementById("overlay"), status = document.getElementById("status");
  const parts = (page) => [...page.querySelectorAll("body > :is(header, nav, footer), main > *, #alerts, #fields, #orders, #notice")];
  let { version, token } = live.dataset, sources = new Map(), isBusy = false;
  document.getElementById("settings").open = matchMedia("(min-width: 900px)").matches;

  function say(words, mood = "") {
    status.textContent = words, status.className = mood;
    for (const each of ["busy", "gone"]) document.body.classList.toggle(each, each === mood);
  }

  // While a face is open large, only what is inside its dialog can be seen, scrolled and pressed.
  function placeOverlay() {
    (document.querySelector("dialog[open]") ?? live).prepend(overlay);
    overlay.showPopover();
  }

  function showState() {
    const made = JSON.parse(document.getElementById("orders").dataset.made);
    for (const box of document.querySelectorAll("input[data-job]")) box.checked = made.includes(box.dataset.job);
  }

  function swap(page) {
    if (!document.querySelector("main") || !page.querySelector("main")) return location.reload();
    const focused = document.activeElement, typed = focused.matches("#fields input[name]") && focused.value !== focused.defaultValue ? focused.value : null;
    const main = document.querySelector("main"), top = scrollY, next = parts(page);
    const now = new Map(next.map((part) => [part.id, part.outerHTML]));
    for (const old of parts(document)) if (!now.has(old.id)) old.remove();
    let previous = null;
    for (const part of next) {
      const isSection = part.parentElement.tagName === "MAIN", old = document.getElementById(part.id);
      if (!old) previous ? previous.after(part) : main.prepend(part);
      else if (sources.get(part.id) !== now.get(part.id)) old.replaceWith(part);
      if (isSection) previous = document.getElementById(part.id);
    }
    sources = now, document.title = page.title;
    ({ version, token } = page.getElementById("live").dataset);
    gamefab.start(), showState(), scrollTo(scrollX, top);
    const again = focused.isConnected ? null : document.querySelector(focused.name ? `#fields [name="${CSS.escape(focused.name)}"]` : `#${CSS.escape(focused.id || "none")}`);
    again?.focus({ preventScroll: true });
    if (again && typed !== null) again.value = typed;
    if (again?.type === "text") again.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }

  async function order(name, values = {}) {
    say("Working…", "busy");
    await fetch(name, { method: "POST", headers: { "X-Token": token }, body: JSON.stringify(values) }).catch(() => {});
  }

  addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-order]");
    if (button) order(button.dataset.order, JSON.parse(button.dataset.values ?? "{}"));
  });
  addEventListener("change", ({ target }) => {
    const on = target.checked ? "yes" : "";
    if (target.matches("#fields [name]")) order("change", { [target.name]: target.value });
    else if (target.id === "recut") order("recut", { on });
    else if (target.dataset.job) order("made", { name: target.dataset.job, on });
  });

  const pageNow = async () => new DOMParser().parseFromString(await (await fetch("./")).text(), "text/html");
  new MutationObserver(placeOverlay).observe(document.querySelector("dialog") ?? overlay, { attributeFilter: ["open"] });
  placeOverlay(), showState();
  for (;;) {
    try {
      // The server answers when it has news.
      const state = await (await fetch(`state?version=${version}&busy=${Number(isBusy)}`)).json();
      if (state.version !== version) swap(await pageNow());
      isBusy = state.busy;
      isBusy ? say("Working…", "busy") : say("");
    } catch {
      say(`The preview has stopped. To go on here, run gamefab preview again with --port ${location.port}`, "gone");
      version = "";
      await new Promise((wake) => setTimeout(wake, 500));
    }
  }
});
