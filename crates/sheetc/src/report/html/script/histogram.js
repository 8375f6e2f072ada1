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
  const link = { href: cell && cellLink(cell), "aria-label": label, class: severityOfCell(cell) };
  return svg("a", link, svg("title", {}, label), clickable, bar);
}

function drawHistogram(histogram) {
  const bars = [];
  for (const [slot, count, lowest, highest, cell] of histogram.bars) {
    bars.push({ slot, count, lowest, highest, cell });
  }
  const largestCount = Math.max(...bars.map((bar) => bar.count));
  const slotWidth = HISTOGRAM.width / histogram.slots;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${HISTOGRAM.width} ${HISTOGRAM.height}` },
    bars.map((bar) => drawBar(bar, slotWidth, largestCount)),
  );

  const labels = [bars[0].lowest, say("median", histogram.median), bars.at(-1).highest];
  const axis = html("div", { class: "muted" }, labels.map((label) => html("span", {}, label)));
  return html("figure", { class: "card" }, html("figcaption", {}, histogram.name), picture, axis);
}
