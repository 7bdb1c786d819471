import { html, svg } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { Tab, name, table, warnings } from './aftermath-shared.js';

const HEIGHT = 30;

/** A bar for each second: a retry storm is a red burst, and an open breaker the gap after it. */
const pulse = ({ target, calls, failed }) => {
  const peak = Math.max(...calls);
  const bar = (count, second, colour) => svg`<rect x=${second + 0.1} width="0.8" y=${HEIGHT - (HEIGHT * count) / peak}
    height=${(HEIGHT * count) / peak} style="fill: var(${colour})"></rect>`;
  return [
    name(target),
    html`<svg viewBox="0 0 ${calls.length} ${HEIGHT}" preserveAspectRatio="none" width="480" height=${HEIGHT} role="img"
        aria-label="${calls.reduce((a, b) => a + b)} calls in the last minute, ${failed.reduce((a, b) => a + b)} failed"
        style="background: var(--lumo-contrast-5pct)">
      ${calls.map((count, second) => bar(count, second, '--lumo-primary-color'))}
      ${failed.map((count, second) => bar(count, second, '--lumo-error-color'))}
    </svg>`,
    `${peak.toLocaleString('en')} a second`,
  ];
};

const call = (each) => [
  new Date(each.startedAt).toLocaleTimeString('en-GB', { hour: '2-digit', minute: '2-digit', second: '2-digit', fractionalSecondDigits: 3 }),
  name(each.target),
  keyed(each.id, html`<details><summary><code>${each.operation} ${each.path.startsWith('/') ? '' : each.path}</code></summary><pre>${[each.path, ...each.headers].join('\n')}</pre></details>`),
  each.result,
  each.finished ? `${each.millis} ms` : '',
  html`<code>${each.fingerprint}</code>`,
  html`<code>${each.fault}</code>`,
];

class AftermathRequests extends Tab {
  render() {
    const { total, cut, unread, latest, lastMinute } = this.data;
    return html`
      ${warnings(unread)}
      <h3>The last minute <span class="quiet">failed calls in red</span></h3>
      ${table(['Target', 'Calls in each second', 'Peak'], lastMinute, pulse, 'No calls in the last minute.')}
      <h3>Calls <span class="quiet">the latest ${latest.length} of ${total.toLocaleString('en')}${cut ? ' that are still kept' : ''}</span></h3>
      ${table(['Started', 'Target', 'Operation', 'Status', 'Took', 'Body (bytes:checksum)', 'Fault'], latest, call, 'The application has called no dependency yet.')}`;
  }
}
customElements.define('aftermath-requests', AftermathRequests);
