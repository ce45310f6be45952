/**
 * One entry of a pattern. `""` ignores its cell, `wall` requires that value, `*` any value and `@rock` any of the set
 * "rock". `!` in front forbids instead, so `!*` requires an empty cell. `=` shields a name that begins with a sign.
 */
import { getKey, type JsonPath } from '../json/value';
import { eachRule, type RuleFault, type RuleSet } from './format';

export interface Term {
  readonly kind: 'value' | 'set' | 'any';
  readonly name: string;
  readonly forbids: boolean;
}

export function readTerm(text: string): Term | undefined {
  if (text === '') return undefined;
  const forbids = text.startsWith('!');
  const rest = forbids ? text.slice(1) : text;
  if (rest === '*') return { kind: 'any', name: '', forbids };
  if (rest.startsWith('@')) return { kind: 'set', name: rest.slice(1), forbids };
  return { kind: 'value', name: rest.replace(/^=/, ''), forbids };
}

export function writeTerm({ kind, name, forbids }: Term): string {
  const subject = { any: '*', set: `@${name}`, value: /^[!*@=]/.test(name) ? `=${name}` : name }[kind];
  return forbids ? `!${subject}` : subject;
}

/** A place where the file names a value or a set. */
export interface Naming {
  readonly kind: 'value' | 'set';
  readonly name: string;
  readonly path: JsonPath;
  /** Of its rule or set. */
  readonly label: string;
  /** Its rule is switched off. */
  readonly idle?: boolean;
  /** In a pattern. */
  readonly term?: Term;
}

export function namings(rules: RuleSet): Naming[] {
  const inRules = eachRule(rules).flatMap(({ rule, group, path, label }): Naming[] => {
    const common = { label, idle: rule.disabled || group.disabled };
    const terms = rule.pattern.flatMap((row, y) =>
      row.flatMap((text, x): Naming[] => {
        const term = readTerm(text);
        if (!term || term.kind === 'any') return [];
        return [{ ...common, kind: term.kind, name: term.name, term, path: [...path, 'pattern', y, x] }];
      }),
    );
    return rule.outside
      ? [{ ...common, kind: 'value', name: rule.outside, path: [...path, 'outside'] }, ...terms]
      : terms;
  });
  const inSets = Object.entries(rules.sets ?? {}).flatMap(([set, names]) =>
    names.map((name, index): Naming => ({
      kind: 'value',
      name,
      path: ['sets', set, index],
      label: `The set "${set}"`,
    })),
  );
  return [...inRules, ...inSets];
}

export function valuesNamed(rules: RuleSet): Set<string> {
  return new Set(namings(rules).flatMap(({ kind, name }) => (kind === 'value' ? name : [])));
}

/** The sets that rules name and the file lacks, and with `isValue` the values that their grid lacks. */
export function termFaults(rules: RuleSet, isValue: (name: string) => boolean = () => true): RuleFault[] {
  return namings(rules)
    .filter(
      ({ kind, name, idle }) => !idle && !(kind === 'value' ? isValue(name) : getKey(rules.sets ?? {}, name)),
    )
    .map(({ kind, name, path, label }) => ({
      path,
      message: `${label} names the ${kind} "${name}", which ${kind === 'value' ? 'its grid' : 'the file'} lacks.`,
    }));
}
