import * as v from 'valibot';
import type { SceneControl } from '../../editor/scenes/scene-control.ts';
import type { SceneFiles } from '../../editor/scenes/scene-files.ts';
import { type Core, reasonOf } from '../../editor/state/core.ts';
import { decodeLink, type LinkTarget } from '../../formats/link.ts';
import { PRESET_INFO, type PresetName } from '../../presets/index.ts';
import { isLimited, shows, showsTime } from '../../scene/access.ts';
import { CaromError, describeValue } from '../../scene/error.ts';
import { carriedScene, isWebPage } from '../web-page/carried.ts';
import type { Autosave } from './autosave.ts';
import { type KeptScene, placeSchema } from './database.ts';
import { attempt } from './local.ts';
import { type MyScenes, nameOf } from './my-scenes.ts';

/** What each entry of the tab's history remembers of the document that was on the table. */
const markSchema = v.object({
  place: placeSchema,
  /** The link that the document came from, if that is still in the address. */
  link: v.string(),
  /** The link that the document came from, even if that has left the address. */
  origin: v.optional(v.string()),
  /** Whether the page was warning that the work is not kept. */
  isBehind: v.boolean(),
  /** A preset that is only looked at is not kept, so Back makes it again. */
  preset: v.nullable(v.object({ preset: v.string(), options: v.record(v.string(), v.number()) })),
});
type Mark = v.InferOutput<typeof markSchema>;

interface Parts extends Pick<Core, 'state'> {
  scenes: SceneControl;
  files: Pick<SceneFiles, 'openUrl'>;
  autosave: Autosave;
  myScenes: MyScenes;
}

/** The scene file that the page names as its own, as `carom FILE` has it do. */
function namedScene(): string | undefined {
  return document.querySelector<HTMLMetaElement>('meta[name="carom-scene"]')?.content;
}

function hasOwnScene(): boolean {
  return isWebPage() || Boolean(namedScene());
}

/** Without a fragment, the address stays. Safari throws if this is done too often, and the next change mends that. */
function replaceEntry(mark: Mark | null, fragment?: string): void {
  const address = fragment === undefined ? undefined : location.href.split('#')[0] + fragment;
  attempt(() => history.replaceState(mark, '', address));
}

/** The app's use of its address and history: what a visit, a reload, a link and Back each put on the table. */
export class Address {
  /** The document that the link in the address describes. */
  private linkedId: number | null = null;
  /** By the id of the document, the link that it came from. */
  private readonly origins = new Map<number, string>();
  /** The link that the last document on the table came from. */
  private origin: string | undefined;
  /** How the table stood when the link in the address was refused. */
  private refusedAt: string | null = null;
  /** The document, and whether it was edited, when the way back to other work was last looked for. */
  private lookedFor = '';

  constructor(private readonly parts: Parts) {
    parts.autosave.onChange = (): void => this.mark();
  }

  /** Opens what the present entry of the history stands for. */
  async arrive(): Promise<void> {
    const { scenes, state } = this.parts;
    const mark = v.is(markSchema, history.state) ? history.state : null;
    const { hash } = location;
    let isLink = false;
    this.linkedId = this.refusedAt = null;
    const choose = async (): Promise<() => Promise<void>> => {
      const own = mark && (await this.ownScene(mark));
      // A link's shot is an edit, so in a scene that was left unedited it has yet to be played.
      const owesShot = hash.includes('shot=') && !own?.summary.edited;
      if (own && (!hash || hash === mark.link) && !owesShot) return () => this.resume(own, mark);
      isLink = true;
      const target = await decodeLink(hash);
      isLink = target !== null;
      if (target) return () => this.follow(target, hash);
      if (own) return () => this.resume(own, mark);
      const isFirst = state.current.scene.id === 0;
      // Any other fragment is an anchor, and leaves the table alone.
      if (!isFirst && (!mark || mark.place.id === this.parts.autosave.opening.place.id))
        return async () => undefined;
      const { origin, preset } = mark ?? {};
      if (origin) return () => this.returnTo(origin);
      return preset && !isFirst ? () => this.open(preset) : this.chooseStart();
    };
    try {
      await scenes.openLater(
        choose,
        (open) => open(),
        () => this.fallBack(mark),
      );
    } catch (error) {
      if (isLink) this.refusedAt = this.standing;
      const text = isLink ? `Could not open the link: ${reasonOf(error)}` : reasonOf(error);
      state.update({ message: { text, lasting: true } });
    }
  }

  /** Changes with an edit or a change of scene, and not with play. */
  private get standing(): string {
    const { era, edits } = this.parts.state.current.status ?? {};
    return `${era} ${edits}`;
  }

  /** The kept scene to return to. On a reload, one that was only looked at gives way to the user's work. */
  private async ownScene({ place }: Mark): Promise<KeptScene | undefined> {
    const { myScenes, state } = this.parts;
    const kept = await myScenes.leftAt(place);
    if (!kept || myScenes.isOnTable(kept.summary)) return undefined;
    const { edited, resumes } = kept.summary;
    return state.current.scene.id !== 0 || edited || (resumes && !hasOwnScene()) ? kept : undefined;
  }

  private async chooseStart(): Promise<() => Promise<void>> {
    const latest = hasOwnScene() ? undefined : await this.parts.myScenes.latest();
    return () => (latest ? this.resume(latest, null) : this.startAfresh());
  }

  private async startAfresh(): Promise<void> {
    const { scenes, files } = this.parts;
    if (isWebPage()) return this.openCarried().then(() => this.offerWork());
    const path = namedScene();
    if (!path) return scenes.openDefault();
    if (new URL(path, document.baseURI).origin !== location.origin) {
      throw new CaromError(`Could not open ${path}: the page's scene must be on the same site`);
    }
    await files.openUrl(path);
    await this.offerWork();
  }

  private async openCarried(): Promise<void> {
    const { scenes } = this.parts;
    await scenes.openLater(carriedScene, (file) => scenes.open({ file }));
  }

  /** Fills a table that a failure has left empty. */
  private async fallBack(mark: Mark | null): Promise<void> {
    const { myScenes, scenes } = this.parts;
    // Pages that are opened from disk may all share one storage, so the latest there may be another's.
    const kept = (mark && (await this.ownScene(mark))) ?? (isWebPage() ? null : await myScenes.latest());
    if (!kept && !isWebPage()) return scenes.openDefault();
    await (kept ? myScenes.resume(kept) : this.openCarried()).catch(() => scenes.openDefault());
  }

  private async resume(kept: KeptScene, mark: Mark | null): Promise<void> {
    const { myScenes, state } = this.parts;
    const { summary, draft } = kept;
    await myScenes.resume(kept, { keepsLimits: mark !== null });
    if (mark?.link && mark.link === location.hash) this.linkedId = state.current.scene.id;
    if (mark?.origin) this.origins.set(state.current.scene.id, mark.origin);
    if (!summary.edited) return;
    const isWhole = mark && !mark.isBehind && draft.scenes && mark.place.writers.includes(summary.writer);
    const text = `Your work is back as ${isWhole ? 'you left it' : 'it was last kept'}.`;
    const action = { label: 'Start afresh', press: (): Promise<void> => this.startAgain() };
    state.update({ message: { text, calm: true, action } });
  }

  /** A lesson begins again as that lesson, whether it came from a link or from a file. */
  private startAgain(): Promise<void> {
    const { scenes, state } = this.parts;
    const { scene, access } = state.current;
    const origin = this.origins.get(scene.id);
    if (origin) return this.returnTo(origin);
    return isLimited(access) && !hasOwnScene() ? scenes.open({ original: true }) : this.startAfresh();
  }

  /** Follows a link that has left the address, and puts it back there. */
  private async returnTo(link: string): Promise<void> {
    const follow = async (target: LinkTarget | null): Promise<void> => {
      if (!target) return this.startAfresh();
      replaceEntry(history.state, link);
      await this.follow(target, link);
    };
    await this.parts.scenes.openLater(() => decodeLink(link), follow);
  }

  private async follow(target: LinkTarget, link: string): Promise<void> {
    const { scenes, state } = this.parts;
    const isFirst = state.current.scene.id === 0;
    const shot = 'scene' in target ? target.shot : undefined;
    // A pause left over from the last scene would hold the shot back.
    if (shot) scenes.viewing.makeWay();
    await this.open(target);
    if (shot) state.update({ shownShot: { shot: { type: 'shoot', ...shot } } });
    const { scene, access } = state.current;
    // A pause left over from the last scene would have no button to end it.
    if (!isFirst && !showsTime(access) && scene.ownView?.paused !== true) state.update({ paused: false });
    this.linkedId = scene.id;
    this.origins.set(scene.id, link);
    await this.offerWork();
  }

  private async open(target: LinkTarget): Promise<void> {
    const { scenes } = this.parts;
    if ('scene' in target) return scenes.open({ scene: target.scene });
    if (!Object.hasOwn(PRESET_INFO, target.preset)) {
      throw new CaromError(`there is no preset called ${describeValue(target.preset)}`);
    }
    const { preset, options, paused, access } = target;
    const view = { ...access, ...(paused && { paused }) };
    await scenes.open({ preset: preset as PresetName, options, view });
  }

  /** Points out the way back to work that a link or the page's file has been opened in place of. */
  private async offerWork(): Promise<void> {
    const { myScenes, state } = this.parts;
    const work = await myScenes.findOtherWork();
    // A reader who is given no My scenes would only have the table covered.
    if (!work || state.current.message || !shows(state.current.access, 'files')) return;
    const action = { label: 'Restore it', press: (): Promise<void> => myScenes.open(work) };
    state.update({ message: { text: `“${nameOf(work)}” is kept in My scenes.`, calm: true, action } });
  }

  /** Ties the history's entry to the document, and drops a link that no longer describes the table. */
  private mark(): void {
    const { autosave, myScenes, state } = this.parts;
    const { scene, status, pendingLoads, access } = state.current;
    if (!status || pendingLoads > 0) return;
    const { place, slot } = autosave.opening;
    const dropsLink =
      (this.linkedId !== null && (this.linkedId !== scene.id || slot.edited)) ||
      (this.refusedAt !== null && this.refusedAt !== this.standing);
    if (dropsLink) this.linkedId = this.refusedAt = null;
    // A document that has limits and is no file, such as a new rack of balls, is still the link's lesson.
    const goesOn = isLimited(access) && !slot.resumes;
    this.origin = this.origins.get(scene.id) ?? (goesOn ? this.origin : undefined);
    if (this.origin) this.origins.set(scene.id, this.origin);
    const { preset, options } = status.recipe;
    const mark: Mark = {
      place,
      link: this.linkedId === null ? '' : location.hash,
      origin: this.origin,
      isBehind: slot.hasFailed || slot.shortfall !== null,
      preset: preset && !slot.edited ? { preset, options: { ...options } } : null,
    };
    // Browsers limit how often a page may do this.
    if (dropsLink || JSON.stringify(mark) !== JSON.stringify(history.state))
      replaceEntry(mark, dropsLink ? '' : undefined);
    const subject = `${scene.id} ${slot.edited}`;
    if (subject !== this.lookedFor) void myScenes.findOtherWork();
    this.lookedFor = subject;
  }
}
