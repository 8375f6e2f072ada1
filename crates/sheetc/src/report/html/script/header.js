// The top of the page: the verdict, the tabs and the totals.

/** One number of the summary. It has its severity's colour unless it is 0. */
function drawTotal(name, severity) {
  const total = data.summary[name];
  return html(
    "div",
    { class: total > 0 ? severity : null, id: `total-${name}` },
    html("dt", {}, say(name)),
    html("dd", {}, formatNumber(total)),
  );
}

function drawHeader(tabLinks) {
  const { passed, text } = data.verdict;
  const verdict = html("p", { class: passed ? "verdict passed" : "verdict failed" }, text);
  const totals = [
    SEVERITIES.map((severity) => drawTotal(`${severity}s`, severity)),
    data.summary.known > 0 && drawTotal("known"),
    drawTotal("tables"),
    drawTotal("rows"),
  ];
  return html(
    "header",
    {},
    html("div", {}, html("h1", {}, say("title")), verdict),
    html("nav", {}, tabLinks),
    html("dl", {}, totals),
  );
}
