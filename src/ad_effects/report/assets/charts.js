{
  const style = getComputedStyle(document.body);
  const colour = (name) => style.getPropertyValue(name);

  const config = (width) => ({
    font: style.fontFamily,
    background: null,
    view: { stroke: null },
    axis: {
      domain: false,
      ticks: false,
      gridColor: colour("--faint"),
      labelColor: colour("--muted"),
      labelFontSize: 12,
      labelPadding: 6,
      titleColor: colour("--muted"),
      titleFontSize: 12,
      titleFontWeight: "normal",
      titlePadding: 8,
    },
    axisQuantitative: { tickCount: width < 420 ? 4 : 5, labelFlush: false, labelOverlap: "parity", labelSeparation: 8 },
    axisYDiscrete: { labelColor: colour("--ink"), labelFontSize: 13, labelLimit: width },
  });

  // Long names go above their rows. They often differ only at the end, so any cut is made in the middle.
  const fitLabels = (spec, width) => {
    const labels = spec.params?.find(({ name }) => name === "labels");
    const room = Math.floor(width / 7);
    if (!labels || labels.value.every((label) => label.length < 0.36 * room)) return;
    spec.height = Math.max(spec.height, 38 * labels.value.length);
    Object.assign(spec.encoding.y.axis, {
      labelExpr: `truncate(labels[datum.value], ${room}, 'center', '…')`,
      labelAlign: "left",
      labelPadding: 0,
      labelOffset: -16,
    });
  };

  // A chart is drawn when it first has a width, and again when that changes: one in a closed fold costs nothing.
  const drawn = new Map();
  const observer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const width = Math.floor(contentRect.width);
      if (!width || drawn.get(target) === width) continue;
      drawn.set(target, width);
      const spec = { ...JSON.parse(target.dataset.spec), width, autosize: { type: "fit-x", contains: "padding" } };
      fitLabels(spec, width);
      const options = { mode: "vega-lite", renderer: "svg", actions: false, ast: true, config: config(width) };
      setTimeout(() => vegaEmbed(target.firstElementChild, spec, options));
    }
  });
  document.querySelectorAll("[data-spec]").forEach((chart) => observer.observe(chart));

  document.addEventListener("click", ({ target }) => {
    const link = target.closest('a[href^="#"]');
    const section = link && document.querySelector(link.hash);
    if (section instanceof HTMLDetailsElement) section.open = true;
  });
}
