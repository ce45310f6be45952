/**
 * What a run reads of the scene is one of its inputs. Each query is saved with the target, beside a digest of its
 * answer, so asking them again tells whether the output is out of date, and runs no code. A builder's next question
 * depends only on the answers so far, so while all of them hold, a run would ask the same and make the same.
 */
import { KilnError, toProblem } from '../../base/problem';
import { labelOf } from '../../components';
import { getKey, getPath } from '../../json/value';
import { resolveEntityReference } from '../../prefab';
import { displayName, type Entity, type World } from '../../world';
import type { Question, Reply } from '../guest/scene-wire';
import { sortKeys } from '../inputs';
import { digest } from '../keys';
import { entityById, type Target } from '../ownership';
import { ENTITY_PARAMS, isRuleLayer } from '../rule-layers/layer';
import { BUILDER } from '../state';
import { ASPECTS, chunkOf, type Aspect } from './aspects';
import { SceneView, type SceneState, type Scope } from './view';

/** By query, such as `position id:house` or `id tag:enemy`: the digest of its answer. */
export type Reads = ReadonlyMap<string, string>;

export const NO_READS: Reads = new Map();

/** Each is a line in the scene's file. */
const MAX_QUERIES = 10_000;

function queryOf(aspect: string, selector: string): string {
  return `${aspect.replace(/[% ]/g, encodeURIComponent)} ${selector}`;
}

function parseQuery(query: string): { aspect?: Aspect; argument: string; selector: string } {
  const [, name = '', argument = '', selector = ''] = /^(\w+)(?:=([^ ]*))? (.*)$/s.exec(query) ?? [];
  return {
    aspect: getKey(ASPECTS, name),
    argument: argument.replace(/%2[05]/g, decodeURIComponent),
    selector,
  };
}

/** One target's reading of one state of the scene. */
export class SceneReader {
  readonly reads = new Map<string, string>();
  readonly view: SceneView;

  constructor(state: SceneState, target: Target, scope?: Scope) {
    this.view = new SceneView(state, target, scope);
  }

  /** The entity that a param names. Throws if there is none. */
  param(name: string, reference: string): Entity {
    const { state, target } = this.view;
    this.note('id', `ref:${reference}`);
    const [entity] = this.view.select(`ref:${reference}`);
    if (entity) return entity;
    const handle = resolveEntityReference(state.world, target.handle, reference);
    const [code, cause] =
      handle === undefined
        ? ['param-entity-missing', 'is not in the scene. Choose another entity, or bring that one back']
        : ['param-entity-own', "is this builder's own output, which it cannot read"];
    throw new KilnError(code, `The param "${labelOf(name)}" names "${reference}", which ${cause}.`);
  }

  /** For the sandbox. The question is text that the builder could have forged. */
  readonly reply = (question: string): string => {
    let reply: Reply;
    try {
      reply = { answer: this.answerTo(JSON.parse(question) as Question) };
    } catch (error) {
      const { code = 'bad-query', message } = toProblem(error);
      reply = { refusal: [code, message] };
    }
    return JSON.stringify(reply, question.startsWith('["read","component') ? sortKeys : undefined);
  };

  /** Whether each of these queries has the answer that it had. Those after the first that has not are asked too. */
  confirms(reads: Reads): boolean {
    let holds = true;
    for (const [query, was] of reads) if (this.digestOf(query) !== was) holds = false;
    return holds;
  }

  digestOf(query: string): string {
    return this.reads.get(query) ?? this.ask(query).digest;
  }

  private answerTo([kind, first, second]: Question): unknown {
    if (kind === 'param') return this.param(first, second).id;
    if (kind === 'read') return this.note(first, second);
    return chunkOf(this.view.select(`id:${first}`)[0], second.split(',').map(Number));
  }

  private note(aspect: string, selector: string): unknown[] {
    const { entities, answers } = this.ask(queryOf(aspect, selector));
    if (aspect !== 'id' && entities.length > 1)
      for (const { id } of entities) this.reads.delete(queryOf(aspect, `id:${id}`));
    if (this.reads.size <= MAX_QUERIES) return answers;
    const most = MAX_QUERIES.toLocaleString('en');
    const message = `The builder asked the scene more than ${most} things. Find entities together, by tag or component.`;
    throw new KilnError('too-many-reads', message);
  }

  private ask(query: string): { entities: Entity[]; answers: unknown[]; digest: string } {
    const { aspect, argument, selector } = parseQuery(query);
    const entities = aspect ? this.view.select(selector) : [];
    const answers = entities.map((entity) => aspect!.answer(entity, this.view, argument));
    const result = digest(JSON.stringify(answers, aspect === ASPECTS.id ? undefined : sortKeys));
    this.reads.set(query, result);
    return { entities, answers, digest: result };
  }
}

/** Whether a builder takes this text among its params for an entity. */
export function namesEntity(
  { components }: Pick<Entity, 'components'>,
  reads: Reads,
  reference: string,
): boolean {
  if (!isRuleLayer({ components })) return reads.has(queryOf('id', `ref:${reference}`));
  return ENTITY_PARAMS.some((name) => getPath(components, [BUILDER, 'params', name]) === reference);
}

/** A line for each thing that was read, such as `House: position, shape`. */
export function describeReads(world: World, reads: Reads): string[] {
  const bySubject = new Map<string, Set<string>>();
  for (const query of [...reads.keys()].sort()) {
    const { aspect, argument, selector } = parseQuery(query);
    const [, kind, value = ''] = /^(\w+):(.*)$/s.exec(selector) ?? [];
    const name = displayName(entityById(world, value) ?? { id: value });
    const subjects = {
      tag: `Tagged ${value}`,
      component: `With ${value}`,
      children: `Children of ${name}`,
      self: 'This layer',
    };
    const subject = getKey<string>(subjects, kind) ?? name;
    if (!bySubject.has(subject)) bySubject.set(subject, new Set());
    if (aspect && aspect !== ASPECTS.id) bySubject.get(subject)!.add(aspect.label(argument));
  }
  return Array.from(bySubject, ([subject, all]) =>
    all.size ? `${subject}: ${[...all].join(', ')}` : subject,
  );
}
