// Opens a face, a page, a sheet or a drawing large, and steps through the others of its group.
let opened = null; // its id, and its group and place there, in case it is renamed
let zoomed = false;

const largeDialog = () => document.getElementById("large");
const figuresIn = (group) => [...(document.querySelector(`[data-group="${CSS.escape(group)}"]`)?.querySelectorAll("figure") ?? [])];

async function openLarge(figure) {
  const { group } = figure.closest("[data-group]").dataset, figures = figuresIn(group);
  const mine = (opened = { id: figure.id, group, index: figures.indexOf(figure) });
  await showPicture(figure);
  if (opened !== mine) return;
  const dialog = largeDialog(), caption = figure.querySelector("figcaption");
  const name = (caption.querySelector(".name") ?? caption).textContent;
  const picture = figure.querySelector(".open > *").cloneNode(true);
  dialog.querySelector("#large-title").textContent = `${name} (${mine.index + 1} of ${figures.length})`;
  dialog.querySelector(".stage").replaceChildren(picture);
  dialog.querySelector(".about").replaceChildren(...caption.cloneNode(true).children);
  for (const button of dialog.querySelectorAll("[data-step]")) button.hidden = figures.length === 1;
  if (!dialog.open) dialog.showModal();
  zoom(zoomed);
}

function stepLarge(by) {
  const figures = figuresIn(opened.group);
  openLarge(figures.at((opened.index + by) % figures.length));
}

function zoom(wanted) {
  const dialog = largeDialog(), stage = dialog.querySelector(".stage");
  const changes = dialog.classList.contains("zoomed") !== wanted;
  dialog.classList.toggle("zoomed", (zoomed = wanted));
  dialog.querySelector("[data-zoom]").setAttribute("aria-pressed", wanted);
  if (changes) stage.scrollTo((stage.scrollWidth - stage.clientWidth) / 2, (stage.scrollHeight - stage.clientHeight) / 2);
}

function startLarge() {
  if (!opened) return;
  const figure = document.getElementById(opened.id) ?? figuresIn(opened.group)[opened.index];
  if (figure) return openLarge(figure);
  opened = null;
  largeDialog()?.close();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".open, #large button");
  if (target === largeDialog() || button?.matches("[data-close]")) largeDialog().close();
  else if (button?.matches(".open")) zoomed = false, openLarge(button.closest("figure"));
  else if (button?.matches("[data-step]")) stepLarge(Number(button.dataset.step));
  else if (button?.matches("[data-zoom]")) zoom(!zoomed);
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const scrolls = zoomed && event.target.matches(".stage");
  if (by && opened && !scrolls && !event.altKey) event.preventDefault(), stepLarge(by);
});

document.addEventListener("close", ({ target }) => {
  if (target !== largeDialog() || target.open || !opened) return;
  document.getElementById(opened.id)?.querySelector(".open").focus();
  opened = null;
}, true);
