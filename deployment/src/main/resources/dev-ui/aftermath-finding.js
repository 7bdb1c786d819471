import { css, html } from 'lit';
import '@vaadin/button';
import { Tab, badge, count, table } from './aftermath-shared.js';

// Ticks are whole seconds, so a step of one may be no time at all.
const SHORTEST_JUMP = 2;

/** The trial's lines, in a column for each actor. What befalls them all, such as a crash, spans the columns. */
const story = (lines) => {
  const actors = [...new Set(lines.map(({ actor }) => actor).filter(Boolean))];
  const across = (style, text, number = '') => html`<tr><td>${number}</td><td class="across ${style}" colspan=${actors.length}>${text}</td></tr>`;
  const row = ({ number, tick, actor, text, sort }, before) => [
    before && number > before.number + 1 ? across('quiet', `${count(number - before.number - 1, 'line')} left out`) : '',
    tick - before?.tick >= SHORTEST_JUMP ? across('quiet jump', `The clock moves on by ${count(tick - before.tick, 'second')}`) : '',
    actor
      ? html`<tr><td>${number}</td>${actors.map((lane) => (lane === actor ? html`<td class=${sort}>${text}</td>` : html`<td></td>`))}</tr>`
      : across(sort, text, number),
  ];
  return html`<div class="scrolls"><table class="story">
    <thead><tr><th></th>${actors.map((actor) => html`<th>${actor}</th>`)}</tr></thead>
    <tbody>${lines.map((line, i) => row(line, lines[i - 1]))}</tbody>
  </table></div>`;
};

const stores = ({ measure, rows }) => (rows.length === 0 ? '' : html`<div class="stores">
  ${table(['What the stores hold', 'In this trial', measure], rows, ({ place, actual, expected }) =>
    [html`<code>${place}</code>`, actual === expected ? actual : html`<strong class="wrong">${actual}</strong>`, expected])}</div>`);

/** One finding: its story, what it left, and the test that pins it. `place` is how the application finds it. */
class AftermathFinding extends Tab {
  static properties = { ...Tab.properties, place: { attribute: false }, _test: { state: true }, _copied: { state: true } };

  static styles = [Tab.styles, css`
    :host { display: block; margin: var(--lumo-space-s) 0; padding: 0 var(--lumo-space-m) var(--lumo-space-s); border-left: 3px solid var(--lumo-error-color); }
    .story td:first-child { width: 1%; color: var(--lumo-secondary-text-color); }
    .story td + td { min-width: 9em; }
    .across { text-align: center; }
    .fault { background: var(--lumo-warning-color-10pct); }
    .witness, .claim { font-weight: 600; }
    .wrong { color: var(--lumo-error-text-color); }
    .stores { margin-top: var(--lumo-space-m); }
  `];

  // The polled data has the request's values masked, since an agent reads it too.
  async _loadTest({ target: details }) {
    this._copied = '';
    if (details.open) this._test = await this.call('pinningTest', this.place);
  }

  async _copy() {
    try {
      await navigator.clipboard.writeText(this._test);
      this._copied = 'Copied.';
    } catch {
      this._copied = 'The browser refused. Select the text, and copy it with the keyboard.';
    }
  }

  render() {
    const { kind, target, flaky, message, advice, allowing } = this.data;
    return html`
      <p><strong>${kind} at ${target}</strong> ${badge(flaky && 'flaky')}<br>${message}</p>
      ${story(this.data.story)}
      ${stores(this.data.stores)}
      <p><strong>Next:</strong> ${advice}</p>
      ${allowing ? html`<p><strong>If this is meant:</strong> <code>${allowing}</code></p>` : ''}
      <details @toggle=${this._loadTest}><summary>The test that pins it</summary>
        ${this._test ? html`
          <vaadin-button theme="small" @click=${this._copy}>Copy the test</vaadin-button> <span class="quiet" role="status">${this._copied}</span>
          <pre class="source">${this._test}</pre>` : ''}
      </details>`;
  }
}
customElements.define('aftermath-finding', AftermathFinding);
