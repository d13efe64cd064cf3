import type { CitationMap } from '../../server/protocol';
import type { Services } from '../services';
import type { PaperActions } from '../writing/paper-actions';
import { Panel } from './panel';

/** The map of the current manuscript. While open, it follows edits and a change of manuscript. */
export class MapPanel {
  private readonly panel: Panel<'map'>;
  private map: CitationMap = { nodes: [], edges: [] };

  constructor(
    private readonly services: Services,
    actions: PaperActions,
  ) {
    const { context, server, manuscript } = services;
    this.panel = new Panel(context, 'map', 'Citation Map', ({ kind, id }) =>
      actions[kind](this.map.nodes.filter((paper) => paper.id === id)),
    );
    const refresh = async (): Promise<void> => {
      if (this.panel.isOpen && manuscript.uri) this.panel.update(await this.load());
    };
    context.subscriptions.push(server.onChanged(refresh), manuscript.onChanged(refresh));
  }

  async show(): Promise<void> {
    this.panel.show(await this.load());
  }

  private async load(): Promise<CitationMap> {
    const { server, manuscript } = this.services;
    return (this.map = await server.request('autocite/map', { uri: manuscript.requireUri() }));
  }
}
