// Charts, the theme, buttons, forms, and word of new games.

function drawCharts() {
  for (const chart of document.querySelectorAll(".chart")) {
    const isNew = !chart.figure;
    chart.figure ??= JSON.parse(chart.querySelector("script").textContent);
    const { data, layout } = chart.figure;
    layout.font.color = getComputedStyle(chart).color;
    Plotly.react(chart, data, { ...layout }, { displayModeBar: false, responsive: true });
    if (!isNew) continue;
    // A point carries the address of the games behind it.
    chart.on("plotly_click", ({ points: [point] }) => point.customdata && location.assign(point.customdata));
  }
}

function setTheme(theme) {
  document.documentElement.style.colorScheme = theme;
  drawCharts();
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", drawCharts);
document.getElementById("theme").addEventListener("click", () => {
  const now = document.documentElement.style.colorScheme || (prefersDark.matches ? "dark" : "light");
  const theme = now === "dark" ? "light" : "dark";
  setTheme(theme);
  remembered((store) => store.setItem("comsat-theme", theme));
});
setTheme(remembered((store) => store.getItem("comsat-theme")) ?? "");

// A browser may deny storage to a page on disk.
function remembered(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(button.dataset.copy);
      button.textContent = "Copied";
    } catch {
      prompt("Copy this:", button.dataset.copy); // the clipboard needs localhost or HTTPS
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}

// On a disk, a browser would show a JSON file instead of saving it. A script beside it has its text.
if (location.protocol === "file:") {
  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[download][href$=".json"]');
    if (!link) return;
    event.preventDefault();
    const deliver = (text) => saveFile(link.download, text, "application/json");
    document.head.append(Object.assign(document.createElement("script"), { src: `${link.href}.js`, deliver }));
  });
}

const sizes = new ResizeObserver((changes) => {
  const mark = ({ target }) => target.classList.toggle("overflows", target.scrollWidth > target.clientWidth + 1);
  requestAnimationFrame(() => changes.forEach(mark));
});
for (const scroller of document.querySelectorAll(".scroll")) sizes.observe(scroller);

// The side that a page is seen from belongs to the matchup that was chosen before.
document.querySelector(".filters [name=matchup]")?.addEventListener("change", ({ target }) => {
  target.form.elements.side?.remove();
});

// Empty fields would only clutter the address.
for (const form of document.forms) {
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
  });
}

const news = document.getElementById("news");
if (news) {
  news.querySelector("a").addEventListener("click", (event) => {
    event.preventDefault();
    location.reload(); // which keeps the tables' order
  });
  const ask = async () => {
    // A server that is away may be back soon.
    const revision = await fetch("/revision").then((answer) => answer.ok && answer.text()).catch(() => null);
    if (revision && revision !== news.dataset.revision) news.hidden = false;
    else setTimeout(ask, 2000);
  };
  setTimeout(ask, 2000);
}
