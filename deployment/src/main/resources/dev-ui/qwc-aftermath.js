import { QwcHotReloadElement, css, html } from 'qwc-hot-reload-element';
import { JsonRpc } from 'jsonrpc';
import '@vaadin/button';
import '@vaadin/tabs';
import 'qui-alert';
import { cache } from 'lit/directives/cache.js';
import './aftermath-targets.js';
import './aftermath-requests.js';
import './aftermath-effects.js';
import './aftermath-explore.js';

const results = (...calls) => Promise.all(calls.map(async (call) => (await call).result));

// Each tab asks only for what it shows.
const TABS = [
  {
    title: 'Targets',
    load: (rpc) => [rpc.listTargets(), rpc.readVerdicts()],
    view: ([, targets, faults], call) => html`<aftermath-targets .data=${{ targets, faults }} .call=${call}></aftermath-targets>`,
  },
  {
    title: 'Requests',
    load: (rpc) => [rpc.readTraffic({ target: 'all' })],
    view: ([, requests]) => html`<aftermath-requests .data=${requests}></aftermath-requests>`,
  },
  {
    title: 'Effects',
    load: (rpc) => [rpc.readEffects()],
    view: ([, ledger]) => html`<aftermath-effects .data=${ledger}></aftermath-effects>`,
  },
  {
    title: 'Explore',
    load: () => [],
    view: ([overview], call, callLatest) =>
      html`<aftermath-explore .data=${overview} .call=${call} .callLatest=${callLatest}></aftermath-explore>`,
  },
];

/** The page: its tabs, the polling, and the two buttons that are always in sight. */
export class QwcAftermath extends QwcHotReloadElement {
  static properties = { _tab: { state: true }, _loaded: { state: true }, _problem: { state: true } };

  static styles = css`
    :host { display: flex; flex-direction: column; height: 100%; padding: 0 var(--lumo-space-m); box-sizing: border-box; }
    header { display: flex; flex-wrap: wrap; align-items: center; gap: var(--lumo-space-s); }
    vaadin-tabs { flex: 1; }
    main { flex: 1; min-height: 0; overflow: auto; padding-bottom: var(--lumo-space-l); }
  `;

  // Dev UI's log would keep every poll's answer in the page.
  _rpc = new JsonRpc(this, false);

  constructor() {
    super();
    this._tab = 0;
  }

  connectedCallback() {
    super.connectedCallback();
    this.hotReload();
  }

  disconnectedCallback() {
    this._polling = undefined;
    super.disconnectedCallback();
  }

  /** Polls until the application shuts down. Dev UI calls it again once it has reached the next one. */
  async hotReload() {
    this._reconnected?.();
    const polling = Symbol();
    this._polling = polling;
    do {
      if (!document.hidden) await this._refresh().catch(this._complain);
    } while ((await this._rpc.awaitNextPoll()).result && this._polling === polling);
  }

  _complain = (failure) => {
    this._problem = (failure.error?.message ?? String(failure)).replace(/^Method \[.*?] failed: /, '');
  };

  async _refresh() {
    const tab = this._tab;
    const data = await results(this._rpc.overview(), ...TABS[tab].load(this._rpc));
    if (tab === this._tab) this._loaded = { tab, data };
  }

  _call = async (method, parameters) => {
    try {
      const { result } = await this._rpc[method](parameters);
      this._problem = undefined;
      await this._refresh();
      return result;
    } catch (failure) {
      this._complain(failure);
      return undefined;
    }
  };

  /** Calls the code as it is now. Only an HTTP request sets off a live reload, and that closes Dev UI's socket. */
  _callLatest = async (method, parameters) => {
    await fetch(location.href, { method: 'HEAD', cache: 'no-store' }).catch(this._complain);
    await Promise.race([this._rpc.overview(), new Promise((resolve) => { this._reconnected = resolve; })]);
    return this._call(method, parameters);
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
    const { tab, data } = this._loaded ?? {};
    const open = data?.[0].openFaults;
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
      <main>${cache(tab === this._tab ? TABS[tab].view(data, this._call, this._callLatest) : '')}</main>`;
  }
}
customElements.define('qwc-aftermath', QwcAftermath);
