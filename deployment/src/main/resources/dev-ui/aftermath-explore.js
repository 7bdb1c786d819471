import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import '@vaadin/button';
import '@vaadin/progress-bar';
import '@vaadin/text-area';
import { Form } from './aftermath-form.js';
import { oneOf, optional, ownPath, wholeNumber } from './aftermath-inputs.js';
import { badge, count } from './aftermath-shared.js';
import './aftermath-finding.js';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];
const SECONDS_IN_A_YEAR = 365 * 24 * 3600;
// Whole characters, and few enough for one frame of Dev UI's socket.
const PARTS = /[^]{1,10000}/gu;

const progress = (now) => (now ? html`
  <vaadin-progress-bar .value=${Math.min(1, now.trials / now.total)}></vaadin-progress-bar>
  <p class="progress">Trial ${now.trials} of ${now.total} with up to ${count(now.depth, 'fault')}. ${count(now.found, 'finding')} so far.</p>`
  : html`<vaadin-progress-bar indeterminate></vaadin-progress-bar>`);

class AftermathExplore extends Form {
  static properties = { ...Form.properties, callLatest: { attribute: false }, send: { attribute: false } };

  rules = {
    method: oneOf(METHODS, 'method'),
    path: ownPath,
    depth: optional(wholeNumber(1)),
    settle: optional(wholeNumber(0, SECONDS_IN_A_YEAR)),
  };

  constructor() {
    super();
    this.change('method', 'POST');
  }

  _text(id) {
    return this.renderRoot.getElementById(id).value;
  }

  _explore() {
    const number = (name) => (this.value(name) === '' ? null : Number(this.value(name)));
    this.submit(() => this.callLatest(() => this.call('explore', {
      method: this.value('method'), path: this.value('path'), headers: this._text('headers'), body: this._text('body'),
      depth: number('depth'), settleSeconds: number('settle'), allowing: this.value('allowing'),
    })));
  }

  _replay(scenario, name) {
    this.callLatest(async () => {
      let offset = 0;
      for (const part of scenario.match(PARTS) ?? ['']) {
        if (!await this.send('uploadScenario', { offset, part })) return;
        offset += part.length;
      }
      await this.call('replayUploaded', { name });
    });
  }

  async _replayFile({ target: input }) {
    const [file] = input.files;
    const scenario = await file.text();
    input.value = '';
    this._replay(scenario, file.name);
  }

  async _open(id) {
    const page = await this.call('reportPage', { id });
    if (page) window.open(URL.createObjectURL(new Blob([page], { type: 'text/html' })));
  }

  _experiment = (each) => html`
    <h3>${each.subject} ${badge(each.state)} <span class="quiet">${count(each.runs, 'run')}</span>
      ${each.stoppable ? html`<vaadin-button theme="small error" @click=${() => this.call('stopExploration')}>Stop</vaadin-button>` : ''}
      ${each.report ? html`<vaadin-button theme="small" @click=${() => this._open(each.id)}>Open the report</vaadin-button>` : ''}</h3>
    ${each.state === 'running' ? progress(each.progress) : html`<pre class="notes">${each.notes}</pre>`}
    ${each.findings.map((finding, index) =>
      html`<aftermath-finding .data=${finding} .place=${{ id: each.id, finding: index }} .call=${this.call}></aftermath-finding>`)}`;

  render() {
    return html`
      <p class="quiet">Calls one endpoint of this application again and again, with each fault, race and crash on each call that it makes.
        <code>{id}</code> becomes a fresh id in every trial. A dependency with no sandbox gets real writes.</p>
      <div class="row">
        ${this.choice('Method', 'method', METHODS, { width: '8em' })}
        ${this.field('Path', 'path', { placeholder: '/orders/{id}', width: '20em' })}
        <vaadin-text-area id="headers" label="Headers" placeholder="Name: value" class="wide"></vaadin-text-area>
        <vaadin-text-area id="body" label="Body" class="wide"></vaadin-text-area>
      </div>
      <div class="row">
        ${this.field('Faults per trial', 'depth', { placeholder: '2', width: '8em' })}
        ${this.field('Settles within (s)', 'settle', { placeholder: '3600', width: '9em' })}
        ${this.field('Allowing', 'allowing', { placeholder: 'jobs.attempts, POST /alerts', width: '18em' })}
        <vaadin-button theme="primary" @click=${this._explore}>Start exploring</vaadin-button>
      </div>
      ${this.data.canReplay ? html`<div class="row">
        <vaadin-text-area id="pasted" label="Scenario" placeholder="Paste its YAML or JSON" class="wide" style="max-height: 12em"></vaadin-text-area>
        <vaadin-button @click=${() => this._replay(this._text('pasted'), 'Scenario')}>Replay this text</vaadin-button>
        <input id="scenario" type="file" accept=".yaml,.yml,.json" hidden @change=${this._replayFile}>
        <vaadin-button @click=${() => this.renderRoot.getElementById('scenario').click()}>Replay a scenario file</vaadin-button>
      </div>` : ''}
      ${repeat(this.data.experiments.toReversed(), ({ id }) => id, this._experiment)}`;
  }
}
customElements.define('aftermath-explore', AftermathExplore);
