// Draws each chart when it first has a width, and again when its width or the theme changes.

const charts = JSON.parse(document.getElementById("charts-data").textContent);
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const themeName = () => document.documentElement.dataset.theme ?? (systemDark.matches ? "dark" : "light");
const plots = [...document.querySelectorAll(".plot")];
const views = new Map();
const tip = document.getElementById("tip");
let drawing = Promise.resolve();

function showTip(event, item) {
  const point = item?.datum;
  tip.hidden = !point?.text;
  if (tip.hidden) return;
  const name = [typeof point.at === "string" && point.at, point.series].filter(Boolean).join(", ");
  tip.textContent = [name, point.text, point.detail].filter(Boolean).join("\n");
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${event.clientY + 14}px`;
}

async function draw(plot) {
  const width = plot.checkVisibility() ? plot.clientWidth : 0;
  const state = `${width} ${themeName()}`;
  if (!width || plot.dataset.drawn === state) return;
  const config = structuredClone(charts.themes[themeName()]);
  config.legend.labelLimit = width - 70;
  const spec = charts.specs[plot.dataset.chart];
  const series = new Set(spec.data.values.map((point) => point.series));
  const longest = Math.max(...[...series].map((name) => name.length));
  config.legend.columns = Math.max(1, Math.floor((width - 70) / (longest * 5.6 + 28)));
  views.get(plot)?.finalize();
  const { view } = await vegaEmbed(
    plot,
    { ...spec, width, padding: 2, autosize: { type: "fit-x", contains: "padding" } },
    // `ast` interprets expressions, where the default would need a policy that allows eval.
    { config, ast: true, renderer: "svg", actions: false, defaultStyle: false, tooltip: false },
  );
  view.addEventListener("pointermove", showTip);
  view.addEventListener("click", (_event, item) => item?.datum?.link && visit(item.datum.link));
  views.set(plot, view);
  plot.dataset.drawn = state;
}

function redraw(some) {
  for (const plot of some) {
    // A task each, so that the page answers while it draws.
    drawing = drawing.then(() => new Promise((go) => setTimeout(go))).then(() => draw(plot)).catch(reportError);
  }
}

const resizing = new ResizeObserver((entries) => redraw(entries.map((entry) => entry.target)));
for (const plot of plots) {
  resizing.observe(plot);
  plot.addEventListener("pointerleave", () => (tip.hidden = true));
}
document.addEventListener("toggle", (event) => redraw(event.target.querySelectorAll(".plot")), true);
addEventListener("scroll", () => (tip.hidden = true));
systemDark.addEventListener("change", () => redraw(plots));
document.getElementById("theme").addEventListener("click", () => {
  const theme = (document.documentElement.dataset.theme = themeName() === "dark" ? "light" : "dark");
  redraw(plots);
  remembered((storage) => storage.setItem("unswayed-theme", theme));
});
remembered((storage) => {
  const theme = storage.getItem("unswayed-theme");
  if (Object.hasOwn(charts.themes, theme)) document.documentElement.dataset.theme = theme;
});

// The theme is the reader's own, so it is not in the address. A sandboxed page has no storage.
function remembered(use) {
  try {
    use(localStorage);
  } catch {}
}
