import { html } from 'lit';
import '@vaadin/button';
import '@vaadin/combo-box';
import '@vaadin/integer-field';
import '@vaadin/progress-bar';
import '@vaadin/text-area';
import '@vaadin/text-field';
import { Tab, badge } from './aftermath-shared.js';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];

class AftermathExplore extends Tab {
  static properties = { ...Tab.properties, callLatest: { attribute: false } };

  _value(id) {
    return this.renderRoot.getElementById(id).value;
  }

  _explore() {
    const texts = Object.fromEntries(['method', 'path', 'headers', 'body'].map((id) => [id, this._value(id)]));
    const number = (id) => (this._value(id) === '' ? null : Number(this._value(id)));
    this.callLatest('explore', { ...texts, depth: number('depth'), settleSeconds: number('settle') });
  }

  async _replay({ target: input }) {
    const scenario = await input.files[0].text();
    input.value = '';
    this.callLatest('replay', { scenario });
  }

  async _open(id) {
    const page = await this.call('reportPage', { id });
    if (page) window.open(URL.createObjectURL(new Blob([page], { type: 'text/html' })));
  }

  _experiment = (each) => html`
    <h3>${each.subject} ${badge(each.state)} <span class="quiet">${each.runs} ${each.runs === 1 ? 'run' : 'runs'}</span>
      ${each.stoppable ? html`<vaadin-button theme="small error" @click=${() => this.call('stopExploration')}>Stop</vaadin-button>` : ''}
      ${each.report ? html`<vaadin-button theme="small" @click=${() => this._open(each.id)}>Open the report</vaadin-button>` : ''}</h3>
    ${each.state === 'running' ? html`<vaadin-progress-bar indeterminate></vaadin-progress-bar>` : html`<pre>${each.summary}</pre>`}`;

  render() {
    return html`
      <p class="quiet">Calls one endpoint of this application again and again, with each fault on each call that it makes.
        <code>{id}</code> becomes a fresh id in every trial. The sandboxes are emptied, and a dependency with no sandbox gets real writes.</p>
      <div class="row">
        <vaadin-combo-box id="method" label="Method" value="POST" .items=${METHODS} style="width: 8em"></vaadin-combo-box>
        <vaadin-text-field id="path" label="Path" placeholder="/orders/{id}" class="wide"></vaadin-text-field>
        <vaadin-text-area id="headers" label="Headers" placeholder="Name: value" class="wide"></vaadin-text-area>
        <vaadin-text-area id="body" label="Body" class="wide"></vaadin-text-area>
      </div>
      <div class="row">
        <vaadin-integer-field id="depth" label="Faults per trial" placeholder="2" min="1" style="width: 8em"></vaadin-integer-field>
        <vaadin-integer-field id="settle" label="Settles within (s)" placeholder="3600" min="0" style="width: 9em"></vaadin-integer-field>
        <vaadin-button theme="primary" @click=${this._explore}>Start exploring</vaadin-button>
        ${this.data.canReplay ? html`
          <input id="scenario" type="file" accept=".yaml,.yml,.json" hidden @change=${this._replay}>
          <vaadin-button @click=${() => this.renderRoot.getElementById('scenario').click()}>Replay a scenario file</vaadin-button>` : ''}
      </div>
      ${this.data.experiments.toReversed().map(this._experiment)}`;
  }
}
customElements.define('aftermath-explore', AftermathExplore);
