
// A run's timeline as a sequence diagram: a lane for each actor, then one for each service.

const ARROWS = new Map([
  ['attempt', 'out'], ['read', 'out.quiet'], ['reply', 'back'], ['no_reply', 'back.broken'], ['fault', 'broken'],
]);
const BOXES = new Map([['effect', 'effect'], ['operator_edit', 'effect'], ['fault', 'fault'], ['claim', 'claim']]);
// These concern every lane, and are drawn across all of them.
const BANDS = new Map([['crash', 'Crash'], ['switch', 'Switch']]);
const LINES_ON_A_PAGE = 200;
const LINES_IN_SIGHT = 40;
// Ticks are whole seconds, so a step of one may be no time at all.
const SHORTEST_JUMP = 2;

const isFault = line => line.kind === 'fault' || BANDS.has(line.kind);

/** The lanes that these runs share. An actor that is alone is shown under the name `alone`. */
function lanesOf(runs, alone) {
  const named = key => distinct(runs.flatMap(run => run.timeline).map(line => line[key]).filter(Boolean));
  const actors = named('actor');
  return { actors: actors.length > 1 ? actors : [alone], services: named('service') };
}

/** The entries that break a rule. A report that doesn't list them has only its witnesses, which may be correct writes. */
function offenders(violation) {
  return violation.offending ?? (violation.class === 'stale_overwrite' ? []
    : (violation.witness ?? []).filter(line => line.kind === 'effect' || line.kind === 'claim'));
}

/** All the entries that show a violation, in their order. */
function evidence(violation) {
  const bySeq = new Map([...violation.witness ?? [], ...offenders(violation)].map(line => [line.seq, line]));
  return [...bySeq.values()].sort((a, b) => a.seq - b.seq);
}

function placed(element, from, to) {
  element.style.gridColumn = `${from} / ${to}`;
  return element;
}

/** Each lane is two grid columns wide, so lane n's lifeline is grid line 2n + 2. */
function drawLine(line, { actors, services }, tickUnit, offending) {
  const names = [...actors, ...services];
  const actor = Math.max(0, actors.indexOf(line.actor));
  const lane = line.service ? actors.length + services.indexOf(line.service) : actor;
  const [start, lifeline, end] = [2 * actor + 2, 2 * lane + 2, 2 * names.length + 1];
  const label = [
    el('span.unseen', `${words(tickUnit)} ${line.tick}, ${distinct([names[actor], names[lane]]).join(' at ')}: `),
    isFault(line) && el('b.tag', BANDS.get(line.kind) ?? 'Fault'),
    offending && el('b.tag', 'Offending'),
    text(line.text),
  ];
  if (BANDS.has(line.kind)) return placed(el(`span.box.fault.${line.kind}`, label), 1, end);
  const direction = lane !== actor && ARROWS.get(line.kind);
  const arrow = direction && placed(el(`span.arrow.${direction}`), start, lifeline);
  if (arrow && !isFault(line)) return [placed(el('span.label', label), start, end), arrow];
  const box = el(`span.box.${offending ? 'offending' : BOXES.get(line.kind) ?? 'note'}`, label);
  box.style.justifySelf = lane === 0 ? 'start' : lane === names.length - 1 ? 'end' : 'center';
  const from = Math.max(1, Math.min(lifeline - 3, end - 6));
  return [placed(box, from, Math.min(end, from + 6)), arrow];
}

function clockJump(ticks, unit) {
  return ticks >= SHORTEST_JUMP && el('li.jump', `The clock moves on by ${count(ticks, unit)}`);
}

/** `leads` are those that a violation is about, in this run or in the one beside it. */
function swimlane(run, lanes, tickUnit, leads) {
  const lines = run.timeline;
  const seqs = entries => new Set(run.violations.flatMap(entries).map(line => line.seq));
  const [witnessed, offending] = [seqs(evidence), seqs(offenders)];
  const isWitness = line => witnessed.has(line.seq);
  const drawRow = (line, before) => {
    const newTick = line.tick !== before?.tick;
    const row = el(`li${isWitness(line) ? '.witnessed' : ''}${newTick ? '.new-tick' : ''}${line.kind === 'read' ? '.quiet' : ''}`,
      withAttributes(el('span.tick', newTick && text(line.tick)), { 'aria-hidden': true }),
      el('span.lanes', drawLine(line, lanes, tickUnit, offending.has(line.seq))));
    return [clockJump(line.tick - before?.tick, tickUnit), withAttributes(row, { 'data-seq': line.seq, tabindex: -1 })];
  };
  const long = lines.length > LINES_IN_SIGHT;
  const pages = paged(lines, LINES_ON_A_PAGE, shown => {
    const names = [...lanes.actors, ...lanes.services];
    const diagram = el(`div.diagram${long ? '.long' : ''}`,
      el('div.heads', el('span.tick', words(tickUnit)), el('span.lanes', names.map(lane => el('span', lane)))),
      el('ol', shown.map((line, i) => drawRow(line, shown[i - 1]))));
    diagram.style.setProperty('--lanes', names.length);
    return scroller(`Timeline of ${run.name}`, diagram);
  });

  let current = -1;
  // Only the box scrolls, so that the buttons above it stay under the pointer.
  const goTo = index => {
    current = index;
    pages.showAround(index);
    const row = [...pages.element.querySelectorAll('li')].find(item => item.dataset.seq === String(lines[index]?.seq));
    if (!row) return null;
    const box = row.closest('.scroller');
    box.scrollTop = row.offsetTop - box.clientHeight / 4;
    box.scrollLeft = row.querySelector('.box, .label').offsetLeft - box.clientWidth / 4;
    row.classList.toggle('current', long);
    return row;
  };
  const next = (label, wanted) => lines.some(wanted) && button(label, () => {
    const later = lines.findIndex((line, index) => index > current && wanted(line));
    goTo(later < 0 ? lines.findIndex(wanted) : later);
  });
  const isOfALead = line => leads.has(line.lead_id);
  const opening = [line => offending.has(line.seq), isWitness, line => isOfALead(line) && isFault(line), isOfALead, isFault];
  return {
    element: el('div', long && el('div.controls', next('Next witness', isWitness), next('Next fault', isFault)), pages.element),
    reveal: seq => goTo(lines.findIndex(line => line.seq === seq)),
    /** It can scroll only once it is on the page. */
    open: () => goTo(opening.map(wanted => lines.findIndex(wanted)).find(index => index >= 0) ?? -1),
  };
}
