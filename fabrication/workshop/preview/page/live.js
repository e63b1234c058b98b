// Follows the server: swaps in what has changed, so that the scroll, the 3D views and the open face stay.
addEventListener("DOMContentLoaded", async () => {
  const live = document.getElementById("live"), overlay = document.getElementById("overlay"), status = document.getElementById("status");
  const parts = (page) => [...page.querySelectorAll("body > :is(header, nav, footer), main > *, #alerts, #afresh, #fields, #orders, #notice, #left-behind")];
  let { version, token } = live.dataset, sources = new Map(), isBusy = false, isSwapping = false;
  let isTicking = false; // the work in hand is only ticks, which leave the jobs as they are
  let unanswered = {}; // what was typed, until a page comes that has it
  document.getElementById("settings").open = matchMedia("(min-width: 900px)").matches;

  function say(words, mood = "") {
    status.textContent = words, status.className = mood;
    for (const each of ["busy", "gone"]) document.body.classList.toggle(each, each === mood);
    lockTicks();
  }

  // A page that is about to be replaced may show other sheets under the same names.
  const isOutdated = () => document.body.matches(isTicking ? ".gone" : ".busy, .gone");
  function lockTicks() {
    // Not `disabled`, which would lose the keyboard's place.
    for (const box of document.querySelectorAll("input[data-job]")) box.ariaDisabled = isOutdated();
  }

  // A page that was not itself built has no links. It gets those of the jobs that are as they were last built.
  function linkJobs() {
    const links = JSON.parse(document.getElementById("orders").dataset.links);
    for (const where of document.querySelectorAll("#jobs .where:is([data-file], :not(:has(a)))")) {
      const file = (where.dataset.file ??= where.textContent), names = links[file] ?? [];
      if (names.join() === (where.dataset.linked ?? "")) continue;
      where.dataset.linked = names.join(), where.textContent = names.length ? "" : file;
      for (const name of names) {
        const link = Object.assign(document.createElement("a"), { href: name.split("/").map(encodeURIComponent).join("/"), textContent: name });
        if (name !== file) Object.assign(link, { className: "file", ariaLabel: name, textContent: name.endsWith(".pdf") && file.endsWith(".pdf") ? "Single pages" : name.split(".").pop().toUpperCase() });
        where.append(link, " ");
      }
    }
  }

  // While a face is open large, only what is inside its dialog can be seen, scrolled and pressed.
  function placeOverlay() {
    (document.querySelector("dialog[open]") ?? live).prepend(overlay);
    overlay.showPopover();
  }

  function showState() {
    const made = JSON.parse(document.getElementById("orders").dataset.made);
    for (const box of document.querySelectorAll("input[data-job]")) box.checked = made.includes(box.dataset.job);
    linkJobs(), lockTicks();
    for (const step of document.querySelectorAll("#next [data-done]")) {
      const all = document.querySelectorAll(`${step.hash} [data-job]`).length, ticked = document.querySelectorAll(`${step.hash} [data-job]:checked`).length;
      const words = (step.dataset.words ??= step.textContent), isDone = step.classList.toggle("done", ticked > 0 && ticked === all);
      step.textContent = isDone ? step.dataset.done : ticked ? `${words} (${ticked} made, ${all - ticked} to go)` : words;
    }
    // Where a warning says to build with --changed, a button does the same.
    for (const warning of document.getElementById("recut")?.checked === false ? document.querySelectorAll("#problems li:not(:has(button))") : []) {
      if (warning.textContent.includes("--changed")) warning.insertAdjacentHTML("beforeend", `<button data-order="recut" data-values='{"on": "yes"}'>Only what is not made yet</button>`);
    }
  }

  // The tab keeps what is not saved. A server with another token has been restarted, and is handed it.
  async function carryOver() {
    const kept = JSON.parse(sessionStorage.getItem("unsaved")), now = document.getElementById("orders").dataset.restore;
    if (!kept || kept.token === token) return sessionStorage.setItem("unsaved", JSON.stringify({ token, values: JSON.parse(now) }));
    const typed = kept.values.spec === JSON.parse(now).spec ? unanswered : {};
    sessionStorage.setItem("unsaved", JSON.stringify({ ...kept, token }));
    sources.delete("fields");
    await order("restore", kept.values);
    if (Object.keys(typed).length) await order("change", typed);
  }

  // On the control that stands for the one that had it, or else on the nearest that is left.
  function keepFocus(focused) {
    const selector = focused.name ? `#fields [name="${CSS.escape(focused.name)}"]` : focused.dataset.job ? `[data-job="${CSS.escape(focused.dataset.job)}"]` : `#${CSS.escape(focused.id || "none")}`;
    const again = document.querySelector(`${selector}:not(:disabled)`);
    const isOurs = focused.matches("[data-order], #alerts *");
    const nearest = isOurs ? document.getElementById("broken") ?? document.querySelector("dialog[open] [data-close]") ?? document.getElementById("orders") : null;
    (again ?? nearest)?.focus({ preventScroll: true });
    return again;
  }

  const isUnsent = (field) => field.matches("#fields input[name]") && field.value !== (field.dataset.sent ?? field.defaultValue);

  function swap(page) {
    if (!document.querySelector("main") || !page.querySelector("main")) return location.reload();
    const focused = document.activeElement, typed = isUnsent(focused) ? focused.value : null;
    const main = document.querySelector("main"), top = scrollY, next = parts(page);
    const now = new Map(next.map((part) => [part.id, part.outerHTML]));
    for (const old of parts(document)) if (!now.has(old.id)) old.remove();
    let previous = null;
    isSwapping = true;
    for (const part of next) {
      const isSection = part.parentElement.tagName === "MAIN", old = document.getElementById(part.id);
      if (!old) previous ? previous.after(part) : main.prepend(part);
      else if (sources.get(part.id) !== now.get(part.id)) old.replaceWith(part);
      if (isSection) previous = document.getElementById(part.id);
    }
    isSwapping = false, sources = now, document.title = page.title;
    ({ version, token } = page.getElementById("live").dataset);
    gamefab.start(), showState(), scrollTo(scrollX, top);
    const again = focused.isConnected ? null : keepFocus(focused);
    if (again && typed !== null) again.value = typed;
    if (again?.type === "text") again.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }

  async function order(name, values = {}) {
    isTicking = name === "made" && !values.as_built && !isOutdated();
    say("Working…", "busy");
    await fetch(name, { method: "POST", headers: { "X-Token": token }, body: JSON.stringify(values) }).catch(() => {});
  }

  addEventListener("click", (event) => {
    if (event.target.matches("input[data-job]") && isOutdated()) event.preventDefault();
    const button = event.target.closest("button[data-order]");
    if (button) order(button.dataset.order, JSON.parse(button.dataset.values ?? "{}"));
  });
  function send(field) {
    // The errors are about the value before.
    document.getElementById("alerts").hidden = true, sources.delete("alerts"), sources.delete("fields");
    unanswered[field.name] = field.dataset.sent = field.value;
    order("change", { [field.name]: field.value });
  }

  // A field that was swapped while it was being typed in gives no change event.
  addEventListener("keydown", ({ target, key }) => key === "Enter" && isUnsent(target) && send(target));
  addEventListener("focusout", ({ target }) => !isSwapping && document.hasFocus() && isUnsent(target) && send(target));
  addEventListener("change", ({ target }) => {
    const on = target.checked ? "yes" : "";
    if (isSwapping) return;
    if (isUnsent(target) || target.matches("#fields select")) send(target);
    else if (target.id === "recut") order("recut", { on });
    else if (target.dataset.job) {
      const name = target.dataset.job, digests = JSON.parse(document.getElementById("orders").dataset.digests);
      order("made", { name, on, digest: Object.hasOwn(digests, name) ? digests[name] : "" });
    }
  });

  const pageNow = async () => new DOMParser().parseFromString(await (await fetch("./")).text(), "text/html");
  new MutationObserver(placeOverlay).observe(document.querySelector("dialog") ?? overlay, { attributeFilter: ["open"] });
  placeOverlay(), showState(), await carryOver();
  for (;;) {
    try {
      // The server answers when it has news.
      const state = await (await fetch(`state?version=${version}&busy=${Number(isBusy)}`)).json();
      if (state.version !== version) {
        swap(await pageNow());
        await carryOver();
        if (!state.busy) unanswered = {}, isTicking = false;
      }
      isBusy = state.busy;
      isBusy ? say("Working…", "busy") : say("");
    } catch {
      const unsaved = document.getElementById("undo-all") || Object.keys(unanswered).length ? ", with your unsaved changes" : "";
      say(`The preview has stopped. To go on here${unsaved}, run gamefab preview again with --port ${location.port}`, "gone");
      showState(); // a tick cannot be recorded now
      version = "";
      await new Promise((wake) => setTimeout(wake, 500));
    }
  }
});
