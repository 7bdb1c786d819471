// Building blocks. A report's strings only ever become text nodes.

/** An element from 'tag.class.class', with children that may be nested lists or absent. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter(child => child != null && child !== false && child !== ''));
  return element;
}

function withAttributes(element, attributes) {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

function button(label, onClick) {
  return Object.assign(el('button', label), { type: 'button', onclick: onClick });
}

/** A box that scrolls by itself, by keyboard too, so that the page never grows wider than a phone. */
function scroller(label, content) {
  return withAttributes(el('div.scroller', content), { tabindex: 0, role: 'group', 'aria-label': label });
}

const number = value => value.toLocaleString('en');
const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? '' : 's'}`;
const words = key => String(key).replaceAll('_', ' ').replace(/^./, first => first.toUpperCase());
const distinct = values => [...new Set(values)];
const isRecord = value => value?.constructor === Object;
const firstThose = (wanted, items) => [...items.filter(wanted), ...items.filter(item => !wanted(item))];

function text(value) {
  if (value == null) return '';
  if (Array.isArray(value)) return value.map(text).join(value.some(item => typeof item === 'object') ? '; ' : ', ');
  if (typeof value === 'object') return Object.entries(value).map(([key, item]) => `${key}: ${text(item)}`).join(', ');
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return String(value);
}

/** Draws one page of a list at a time, which keeps a report of any length quick. */
function paged(items, size, draw) {
  const page = el('div');
  const position = withAttributes(el('span'), { 'aria-live': 'polite' });
  let start = 0;
  const show = from => {
    start = Math.max(0, Math.min(from, items.length - size));
    const shown = items.slice(start, start + size);
    page.replaceChildren(draw(shown));
    position.textContent = `${number(start + 1)}–${number(start + shown.length)} of ${number(items.length)}`;
  };
  const pager = items.length > size && el('div.controls',
    button('First', () => show(0)),
    button('Earlier', () => show(start - size)),
    button('Later', () => show(start + size)),
    button('Last', () => show(items.length)),
    position);
  show(0);
  return { element: el('div', pager, page), showAround: index => show(index - size / 2) };
}

/** A value in a table. A record has a line for each field, and a long word may break anywhere. */
function tableValue(value) {
  if (Array.isArray(value) && value.some(isRecord)) return value.map(tableValue);
  if (isRecord(value)) {
    return el('div.record', Object.entries(value).filter(([, field]) => text(field))
      .map(([key, field]) => el('div', el('span.muted', `${words(key)}: `), tableValue(field))));
  }
  return /\S{30}/.test(text(value)) ? el('span.long-word', text(value)) : text(value);
}

/** Records as a table, with a column for each key that holds anything. */
function table(caption, records, rowClass = () => '') {
  if (!records?.length) return el('p.muted', `${caption}: none.`);
  return paged(records, 50, shown => {
    const keys = distinct(shown.flatMap(Object.keys)).filter(key => shown.some(record => text(record[key])));
    return scroller(caption, el('table',
      el('caption', caption),
      el('thead', el('tr', keys.map(key => withAttributes(el('th', words(key)), { scope: 'col' })))),
      el('tbody', shown.map(record => el(`tr${rowClass(record)}`, keys.map(key => el('td', tableValue(record[key]))))))));
  }).element;
}

/** A line of code with a button that copies it. Where the browser refuses, the line is left selected. */
function copyable(label, line) {
  const code = el('code', line);
  const status = withAttributes(el('span'), { role: 'status' });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(line);
      status.textContent = 'Copied.';
    } catch {
      getSelection().selectAllChildren(code);
      status.textContent = 'Selected. Copy it with the keyboard.';
    }
  };
  return el('p.copyable', el('strong', `${label}: `), code, ' ', button('Copy', copy), ' ', status);
}

/** A disclosure whose content is drawn when it first opens. */
function folded(summary, draw) {
  const details = el('details', el('summary', summary));
  details.addEventListener('toggle', () => details.append(draw()), { once: true });
  return details;
}
