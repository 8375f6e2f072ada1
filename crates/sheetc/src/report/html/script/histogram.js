// The distribution of a column's numbers. Sizes are in the units of the picture's own view box.

const HISTOGRAM = { width: 240, height: 50 };
const BAR = { shortest: 4, tallest: 48, margin: 1, radius: 1.5 };

function drawBar({ slot, count, lowest, highest, cell }, slotWidth, largestCount) {
  const range = lowest === highest ? lowest : `${lowest} – ${highest}`;
  const label = say("bar", range, count);
  const x = slot * slotWidth;
  // The square root keeps one stray number visible beside thousands.
  const height = Math.max(BAR.shortest, BAR.tallest * Math.sqrt(count / largestCount));

  const clickable = svg("rect", { class: "reach", x, width: slotWidth, height: HISTOGRAM.height });
  const bar = svg("rect", {
    x: x + BAR.margin,
    y: HISTOGRAM.height - height,
    width: slotWidth - 2 * BAR.margin,
    height,
    rx: BAR.radius,
  });
  const severity = findings.severityAt(cell);
  const link = { href: cell && cellLink(cell), "aria-label": label, class: severity };
  return svg("a", link, svg("title", {}, label), clickable, bar);
}

function drawExtreme({ text, cell }) {
  return html("a", { href: cell && cellLink(cell), class: findings.severityAt(cell) }, text);
}

/** A number that is far too low may share a bar with all the others, so the ends are named. */
function drawEnd(end, extremes) {
  return html("div", { class: end }, muted(say(end)), extremes.map(drawExtreme));
}

function drawHistogram({ name, median, slots, bars, lowest, highest }) {
  const largestCount = Math.max(...bars.map((bar) => bar.count));
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${HISTOGRAM.width} ${HISTOGRAM.height}` },
    bars.map((bar) => drawBar(bar, HISTOGRAM.width / slots, largestCount)),
  );
  const caption = html("figcaption", {}, html("b", {}, name), muted(say("median", median)));
  const ends = [drawEnd("lowest", lowest), drawEnd("highest", highest)];
  return html("figure", { class: "card" }, caption, picture, ends);
}
