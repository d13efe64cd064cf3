import type { CitationMap } from '../../server/protocol';
import type { Services } from '../services';
import type { PaperActions } from '../writing/paper-actions';
import { Panel } from './panel';

/** The map of the manuscript that was current when it was asked for. It follows that manuscript's edits. */
export class MapPanel {
  private readonly panel: Panel<'map'>;
  private uri = '';
  private map: CitationMap = { nodes: [], edges: [] };

  constructor(
    private readonly services: Services,
    actions: PaperActions,
  ) {
    this.panel = new Panel(services.context, 'map', 'Citation Map', ({ kind, id }) =>
      actions[kind](this.map.nodes.filter((paper) => paper.id === id)),
    );
    services.server.onChanged(async () => this.panel.isOpen && this.panel.update(await this.load()));
  }

  async show(): Promise<void> {
    this.uri = this.services.manuscript.requireUri();
    this.panel.show(await this.load());
  }

  private async load(): Promise<CitationMap> {
    return (this.map = await this.services.server.request('autocite/map', { uri: this.uri }));
  }
}
