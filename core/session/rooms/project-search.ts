import type { Steps } from '../../base/steps';
import { authoredPaths, EntitySearch, type Project } from '../../content';
import { documentKindOf } from '../../document';
import type { SearchHit, SearchResult } from '../../protocol/features/rooms';
import type { ArgsOf } from '../../protocol/table';
import { closest, displayName, type Entity, type World } from '../../world';
import type { Workspace } from '../workspace';

const MAX_HITS = 1000;
/** Files that were read for one keystroke are kept for the next, up to this many entities and for this long. */
const MAX_KEPT_ENTITIES = 200_000;
const KEEP_MS = 60_000;

/** Searches documents as they stand: open ones with their unsaved edits, and instances with all that they inherit. */
export class ProjectSearch {
  private readonly kept = new Map<string, World>();
  private keptEntities = 0;
  private searches = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {
    workspace.hooks.disposed.on(() => this.forget());
  }

  find(args: ArgsOf<'search.find'>): Promise<SearchResult | undefined> {
    return this.workspace.jobs.unseen(this.search(args));
  }

  private *search({
    query,
    scope,
    file: only,
    scenesOnly,
  }: ArgsOf<'search.find'>): Steps<SearchResult | undefined> {
    const own = only === undefined ? ++this.searches : undefined;
    const { registry } = this.project;
    const search = new EntitySearch(query, scope, (key) => registry.get(key)?.label);
    const counts = (path: string): unknown =>
      scenesOnly ? documentKindOf(path) === 'scene' : documentKindOf(path);
    const documents = only === undefined ? authoredPaths(this.project).filter(counts).sort() : [only];
    const [byName, others, unreadable]: [SearchHit[], SearchHit[], string[]] = [[], [], []];
    let count = 0;
    for (const file of documents) {
      yield;
      if (own !== undefined && own !== this.searches) return undefined;
      const world = this.worldOf(file);
      if (!world) unreadable.push(file);
      for (const entity of world?.entities() ?? []) {
        const found = search.match(entity);
        if (found === undefined) continue;
        count++;
        const list = found === '' ? byName : others;
        if (list.length < MAX_HITS)
          list.push({
            file,
            entity: entity.id!,
            name: displayName(entity),
            detail: found || parentsOf(world!, entity),
          });
      }
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.forget(), KEEP_MS);
    // Enter takes the first, and whoever types a name means that entity.
    const hits = [...byName, ...others].slice(0, MAX_HITS);
    return { hits, more: count - hits.length, unreadable };
  }

  forget(): void {
    clearTimeout(this.timer);
    this.kept.clear();
    this.keptEntities = 0;
  }

  private worldOf(file: string): World | undefined {
    if (this.workspace.documentAt(file)) return this.project.scenes.tryLoad(file);
    if (this.kept.has(file)) return this.kept.get(file);
    const world = this.project.scenes.tryLoad(file);
    if (world && (this.keptEntities += world.size) <= MAX_KEPT_ENTITIES) this.kept.set(file, world);
    return world;
  }
}

/** The nearest few, outermost first. */
function parentsOf(world: World, { parent }: Entity): string {
  const names: string[] = [];
  closest(world, parent, (ancestor) => names.unshift(displayName(ancestor)) === 4);
  return names.join(' / ');
}
