// Charts, the theme, copy buttons, and word of new games.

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

// Empty fields would only clutter the address.
for (const form of document.forms) {
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
  });
}

const news = document.getElementById("news");
if (news) {
  const timer = setInterval(async () => {
    const answer = await fetch("/api/overview").catch(() => clearInterval(timer));
    if (answer?.ok && (await answer.json())[0].games !== Number(news.dataset.games)) {
      news.hidden = false;
      clearInterval(timer);
    }
  }, 3000);
}
