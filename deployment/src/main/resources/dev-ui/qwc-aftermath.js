import { QwcHotReloadElement, css, html } from 'qwc-hot-reload-element';
import { JsonRpc } from 'jsonrpc';
import '@vaadin/button';
import '@vaadin/tabs';
import { cache } from 'lit/directives/cache.js';
import { alert, count } from './aftermath-shared.js';
import './aftermath-targets.js';
import './aftermath-requests.js';
import './aftermath-effects.js';
import './aftermath-explore.js';

// A poll is answered after a second.
const LONGEST_POLL_MILLIS = 5000;
// Dev UI's socket drops a message of more than 256 KiB in silence.
const LONGEST_MESSAGE = 250_000;

const results = (...calls) => Promise.all(calls.map(async (call) => (await call).result));

/** An experiment has the application to itself, and every tab says so. */
const running = ({ experiments, waitingRequests }) => experiments.filter(({ state }) => state === 'running').map(({ subject }) =>
  alert('warning', `${subject} is running, so Requests and Effects show its calls. Other writes to the application wait until it ends${
    waitingRequests > 0 ? `: ${count(waitingRequests, 'request')} so far` : ''}.`));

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
    view: ([overview], call, send, callLatest) =>
      html`<aftermath-explore .data=${overview} .call=${call} .send=${send} .callLatest=${callLatest}></aftermath-explore>`,
  },
];

/** The page: its tabs, the polling, and the two buttons that are always in sight. */
export class QwcAftermath extends QwcHotReloadElement {
  static properties = { _tab: { state: true }, _loaded: { state: true }, _problem: { state: true }, _gone: { state: true } };

  static styles = css`
    :host { display: flex; flex-direction: column; height: 100%; padding: 0 var(--lumo-space-m); box-sizing: border-box; }
    header { display: flex; flex-wrap: wrap; align-items: center; gap: var(--lumo-space-s); }
    vaadin-tabs { flex: 1 1 20em; min-width: 0; }
    [inert] { opacity: .4; }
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
    this._gone = false;
    const polling = Symbol();
    this._polling = polling;
    do {
      if (!document.hidden) await this._watched(this._refresh()).catch(this._complain);
    } while (await this._nextPoll() && this._polling === polling);
  }

  async _nextPoll() {
    const goesOn = (await this._watched(this._rpc.awaitNextPoll())).result;
    this._gone = !goesOn;
    return goesOn;
  }

  /** An application that was killed says no goodbye, and Dev UI then leaves every call unanswered. */
  _watched(answer) {
    clearTimeout(this._silence);
    this._silence = setTimeout(() => { this._gone = true; }, LONGEST_POLL_MILLIS);
    return answer.finally(() => clearTimeout(this._silence));
  }

  _complain = (failure) => {
    this._problem = (failure.error?.message ?? failure.message ?? String(failure)).replace(/^Method \[.*?] failed: /, '');
  };

  async _refresh() {
    const tab = this._tab;
    const data = await results(this._rpc.overview(), ...TABS[tab].load(this._rpc));
    if (tab === this._tab) this._loaded = { tab, data };
  }

  /** Gives the result, or shows the failure and gives nothing. */
  _send = async (method, parameters) => {
    try {
      if (new Blob([JSON.stringify(parameters ?? {})]).size > LONGEST_MESSAGE) {
        throw new Error('That is too long for Dev UI, which takes up to 250 KB at a time. Shorten it.');
      }
      const { result } = await this._rpc[method](parameters);
      this._problem = undefined;
      return result;
    } catch (failure) {
      this._complain(failure);
      return undefined;
    }
  };

  _call = async (method, parameters) => {
    const result = await this._send(method, parameters);
    await this._refresh().catch(this._complain);
    return result;
  };

  /** Makes `calls` on the code as it is now. Only an HTTP request sets off a live reload, and that closes Dev UI's socket. */
  _callLatest = async (calls) => {
    await fetch(location.href, { method: 'HEAD', cache: 'no-store' }).catch(this._complain);
    await Promise.race([this._rpc.overview(), new Promise((resolve) => { this._reconnected = resolve; })]);
    return calls();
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
      <header ?inert=${this._gone}>
        <vaadin-tabs .selected=${this._tab} @selected-changed=${(event) => this._select(event.detail.value)}>
          ${TABS.map(({ title }) => html`<vaadin-tab>${title}</vaadin-tab>`)}
        </vaadin-tabs>
        <vaadin-button theme="tertiary" @click=${this._export}>Export Markdown</vaadin-button>
        <vaadin-button theme=${open ? 'primary error' : 'secondary'} @click=${() => this._call('endAllFaults')}>
          Heal everything${open ? ` (${open})` : ''}
        </vaadin-button>
      </header>
      ${this._gone ? alert('error', 'The application does not answer: dev mode has stopped, or is restarting. What is shown here is out of date.')
        : [this._problem ? alert('error', this._problem) : '', data ? running(data[0]) : '']}
      <main ?inert=${this._gone}>${cache(tab === this._tab ? TABS[tab].view(data, this._call, this._send, this._callLatest) : '')}</main>`;
  }
}
customElements.define('qwc-aftermath', QwcAftermath);
