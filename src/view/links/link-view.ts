import { Group } from 'three';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { KindView } from '../kind/kind-view.ts';

/** Rods, strings and springs. It picks a link by its id. */
export class LinkView implements KindView<number> {
  readonly layer = new Group();
  /** The links of the last frame, in order of id. The editor reads it. */
  list: Frame['links'] = [];

  accept({ links }: Frame): boolean {
    const hasChanged = links !== this.list;
    this.list = links;
    return hasChanged;
  }

  update(..._pass: unknown[]): void {}

  pick(..._where: unknown[]): number | null {
    return null;
  }
}
