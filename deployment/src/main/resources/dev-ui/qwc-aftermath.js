import { LitElement, css, html } from 'lit';
import { JsonRpc } from 'jsonrpc';
import '@vaadin/button';
import '@vaadin/tabs';
import 'qui-alert';
import './aftermath-targets.js';
import './aftermath-requests.js';
import './aftermath-effects.js';
import './aftermath-explore.js';

const POLL_MILLIS = 1000;

const TABS = [
  { title: 'Targets', view: (data, call) => html`<aftermath-targets .data=${data} .call=${call}></aftermath-targets>` },
  {
    title: 'Requests',
    load: (rpc) => rpc.readTraffic({ target: 'all' }),
    view: (data) => html`<aftermath-requests .data=${data}></aftermath-requests>`,
  },
  {
    title: 'Effects',
    load: (rpc) => rpc.readEffects(),
    view: (data) => html`<aftermath-effects .data=${data}></aftermath-effects>`,
  },
  { title: 'Explore', view: (data, call) => html`<aftermath-explore .data=${data} .call=${call}></aftermath-explore>` },
];

/** The page: its tabs, the polling, and the two buttons that are always in sight. */
export class QwcAftermath extends LitElement {
  static properties = { _tab: { state: true }, _overview: { state: true }, _loaded: { state: true }, _problem: { state: true } };

  static styles = css`
    :host { display: flex; flex-direction: column; height: 100%; padding: 0 var(--lumo-space-m); box-sizing: border-box; }
    header { display: flex; flex-wrap: wrap; align-items: center; gap: var(--lumo-space-s); }
    vaadin-tabs { flex: 1; }
    main { flex: 1; min-height: 0; overflow: auto; padding-bottom: var(--lumo-space-l); }
  `;

  _rpc = new JsonRpc(this);

  constructor() {
    super();
    this._tab = 0;
  }

  connectedCallback() {
    super.connectedCallback();
    this._timer = setInterval(() => this._poll(), POLL_MILLIS);
    this._poll();
  }

  disconnectedCallback() {
    clearInterval(this._timer);
    super.disconnectedCallback();
  }

  // Polls don't pile up behind a slow one, but one that a live reload left unanswered is given up.
  async _poll() {
    if (Date.now() - this._pollingSince < 10 * POLL_MILLIS) return;
    this._pollingSince = Date.now();
    await this._refresh().catch(() => {});
    this._pollingSince = undefined;
  }

  async _refresh() {
    const tab = this._tab;
    this._overview = (await this._rpc.overview()).result;
    if (TABS[tab].load) this._loaded = { tab, data: (await TABS[tab].load(this._rpc)).result };
  }

  _call = async (method, parameters) => {
    try {
      const { result } = await this._rpc[method](parameters);
      this._problem = undefined;
      await this._refresh();
      return result;
    } catch (failure) {
      this._problem = (failure.error?.message ?? String(failure)).replace(/^Method \[.*?] failed: /, '');
      return undefined;
    }
  };

  async _export() {
    const markdown = await this._call('getReport');
    if (markdown === undefined) return;
    const href = URL.createObjectURL(new Blob([markdown], { type: 'text/markdown' }));
    Object.assign(document.createElement('a'), { href, download: 'aftermath.md' }).click();
    URL.revokeObjectURL(href);
  }

  _select(tab) {
    this._tab = tab;
    this._problem = undefined;
    this._refresh();
  }

  render() {
    const open = this._overview?.faults.filter((fault) => fault.open).length ?? 0;
    const tab = TABS[this._tab];
    const data = tab.load ? this._loaded?.tab === this._tab && this._loaded.data : this._overview;
    return html`
      <header>
        <vaadin-tabs .selected=${this._tab} @selected-changed=${(event) => this._select(event.detail.value)}>
          ${TABS.map(({ title }) => html`<vaadin-tab>${title}</vaadin-tab>`)}
        </vaadin-tabs>
        <vaadin-button theme="tertiary" @click=${this._export}>Export Markdown</vaadin-button>
        <vaadin-button theme=${open ? 'primary error' : 'secondary'} @click=${() => this._call('endAllFaults')}>
          Heal everything${open ? ` (${open})` : ''}
        </vaadin-button>
      </header>
      ${this._problem ? html`<qui-alert level="error" permanent><span>${this._problem}</span></qui-alert>` : ''}
      <main>${data ? tab.view(data, this._call) : ''}</main>`;
  }
}
customElements.define('qwc-aftermath', QwcAftermath);
