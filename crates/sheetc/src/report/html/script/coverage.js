// How much of the text is there in each language.

function drawLanguage({ language, translated, total, percent }) {
  return html(
    "li",
    { class: translated < total ? "warning" : null },
    html("b", {}, language),
    html("progress", { max: 100, value: percent, "aria-label": language }),
    muted(say("translated", percent, translated, total)),
  );
}

/** Nothing, if no table has languages. */
function drawCoverage() {
  if (data.languages.length === 0) return null;
  const attributes = { class: "coverage card", "aria-label": say("coverage") };
  return html("ul", attributes, data.languages.map(drawLanguage));
}
