
// A run's timeline as a sequence diagram: the caller's lane first, then one for each service.

const ARROWS = new Map([
  ['attempt', 'out'], ['read', 'out.quiet'], ['reply', 'back'], ['no_reply', 'back.broken'], ['fault', 'broken'],
]);
const BOXES = new Map([
  ['effect', 'effect'], ['operator_edit', 'effect'], ['fault', 'fault'], ['crash', 'fault'], ['claim', 'claim'],
]);
const isFault = line => BOXES.get(line.kind) === 'fault';

function placed(element, from, to) {
  element.style.gridColumn = `${from} / ${to}`;
  return element;
}

/** Each lane is two grid columns wide, so lane n's lifeline is grid line 2n + 2. */
function drawLine(line, lanes, witnessed, newTick) {
  const lane = Math.max(0, lanes.indexOf(line.service));
  const lifeline = 2 * lane + 2;
  const end = 2 * lanes.length + 1;
  const offending = witnessed && (line.kind === 'effect' || line.kind === 'claim');
  const label = [
    el('span.unseen', `Tick ${line.tick}, ${lanes[lane]}: `),
    isFault(line) && el('b.tag', 'Fault'),
    offending && el('b.tag', 'Offending'),
    text(line.text),
  ];
  const arrow = lane > 0 && ARROWS.get(line.kind);
  const parts = [];
  if (arrow && !isFault(line)) {
    parts.push(placed(el('span.label', label), 2, end));
  } else {
    const from = Math.max(1, Math.min(lifeline - 3, end - 6));
    const box = el(`span.box.${offending ? 'offending' : BOXES.get(line.kind) ?? 'note'}`, label);
    box.style.justifySelf = lane === 0 ? 'start' : lane === lanes.length - 1 ? 'end' : 'center';
    parts.push(placed(box, from, Math.min(end, from + 6)));
  }
  if (arrow) parts.push(placed(el(`span.arrow.${arrow}`), 2, lifeline));
  const row = el(`li${witnessed ? '.witnessed' : ''}${newTick ? '.new-tick' : ''}${line.kind === 'read' ? '.quiet' : ''}`,
    withAttributes(el('span.tick', newTick && text(line.tick)), { 'aria-hidden': true }),
    el('span.lanes', parts));
  return withAttributes(row, { 'data-seq': line.seq, tabindex: -1 });
}

function swimlane(run, lanes) {
  const lines = run.timeline;
  const witnessed = new Set(run.violations.flatMap(violation => violation.witness ?? []).map(line => line.seq));
  const marked = lines.filter(line => isFault(line) || witnessed.has(line.seq));
  const pages = paged(lines, 200, shown => {
    const diagram = el('div.diagram',
      el('div.heads', el('span.tick', 'Tick'), el('span.lanes', lanes.map(lane => el('span', lane)))),
      el('ol', shown.map((line, i) => drawLine(line, lanes, witnessed.has(line.seq), line.tick !== shown[i - 1]?.tick))));
    diagram.style.setProperty('--lanes', lanes.length);
    return scroller(`Timeline of ${run.name}`, diagram);
  });
  const reveal = seq => {
    pages.show(lines.findIndex(line => line.seq === seq));
    const row = [...pages.element.querySelectorAll('li')].find(item => item.dataset.seq === String(seq));
    row?.classList.add('current');
    row?.scrollIntoView({ block: 'nearest' });
    return row;
  };
  let next = 0;
  const jump = marked.length > 0 && lines.length > 40
    && el('div.controls', button('Next fault or witness', () => reveal(marked[next++ % marked.length].seq)));
  pages.show(lines.indexOf(marked[0]));
  return { element: el('div', jump, pages.element), reveal };
}
