"use strict";
document.documentElement.classList.add("scripted");

document.addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("filters");
  if (!form) return;
  // A filter that leaves no more than this opens their groups.
  const few = 10;
  const groups = Array.from(document.querySelectorAll("details"), (element) => ({
    element,
    findings: Array.from(element.querySelectorAll("article"), (article) => ({ article, ...article.dataset })),
  }));
  const total = groups.reduce((sum, group) => sum + group.findings.length, 0);
  const spelt = (count) => count.toLocaleString("en");

  function filter() {
    const chosen = new FormData(form);
    const statuses = chosen.getAll("status");
    const words = chosen.get("text").toLowerCase().split(/\s+/).filter(Boolean);
    const fits = (finding, key) => chosen.get(key) === "" || chosen.get(key) === finding[key];
    const mentions = (finding, word) => (finding.text ??= finding.article.textContent.toLowerCase()).includes(word);
    const matches = (finding) =>
      statuses.includes(finding.status) && fits(finding, "severity") && fits(finding, "rule") && words.every((word) => mentions(finding, word));

    let matching = 0;
    for (const { element, findings } of groups) {
      for (const finding of findings) finding.article.hidden = !matches(finding);
      const count = findings.filter((finding) => !finding.article.hidden).length;
      element.hidden = count === 0;
      element.querySelector("summary b").textContent = spelt(count);
      matching += count;
    }
    for (const { element } of groups) element.open = matching <= few || (chosen.get("rule") !== "" && !element.hidden);
    document.getElementById("count").textContent = `${spelt(matching)} of ${spelt(total)}`;
    document.getElementById("nothing").hidden = matching > 0;
  }

  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  window.addEventListener("beforeprint", () => {
    for (const { element } of groups) element.open = true;
  });
  filter();
});
