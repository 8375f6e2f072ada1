// One finding, and the explanation of its rule.

function drawPlace({ at, place }) {
  if (!at) return html("span", { class: "place" }, place);
  return html("a", { class: "place", href: cellLink(at) }, place);
}

function drawRelated(related) {
  return html("div", { class: "related" }, drawPlace(related), " ", prose(related.message));
}

function drawAdvice({ advice }) {
  return advice && html("span", { class: "advice" }, prose(advice));
}

/** The row's key and the column, by which a designer knows a cell better than by its address. */
function drawNames({ key, header, column }) {
  const names = present([key, header ?? column]);
  return names.length > 0 && html("span", { class: "names" }, names.join(" · "));
}

function drawMember(member) {
  const isInHeadline = member.message.join("") === member.group.headline.join("");
  const message = !isInHeadline && prose(member.message);
  const source = member.source && html("pre", {}, member.source);
  const sentence = [drawPlace(member), " ", drawNames(member), " ", message, " ", drawAdvice(member)];
  return html("li", {}, sentence, source, member.related.map(drawRelated));
}

function drawListing({ caption, text }) {
  return html("div", {}, prose(caption), html("pre", {}, text));
}

function drawExplanation(rule) {
  const { summary, meaning, example, remedy } = data.rules[rule];
  const body = html(
    "div",
    {},
    html("p", {}, html("b", {}, prose(summary)), " ", prose(meaning)),
    html("p", {}, html("b", {}, say("remedy")), " ", prose(remedy)),
    html("div", { class: "example" }, example.map(drawListing)),
  );
  return html("details", { class: "explanation" }, html("summary", {}, say("explain")), body);
}

/** A finding under the grid, where its place is already in sight. */
function drawFindingOfCell(member) {
  const { severity, rule } = member.group;
  const sentence = [badge(severity, say(severity)), " ", prose(member.message), " ", drawAdvice(member)];
  return html("li", {}, sentence, member.related.map(drawRelated), drawExplanation(rule));
}
