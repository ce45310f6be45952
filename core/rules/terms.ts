/**
 * One entry of a pattern. `""` ignores its cell, `wall` requires that value, `*` any value and `@rock` any of the set
 * "rock". `!` in front forbids instead, so `!*` requires an empty cell. `=` shields a name that begins with a sign.
 */
import { getKey } from '../json/value';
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

/** The sets that rules name and the file lacks, and with `isValue` the values that their grid lacks. */
export function termFaults(rules: RuleSet, isValue: (name: string) => boolean = () => true): RuleFault[] {
  const faults: RuleFault[] = [];
  const check = (name: string, path: RuleFault['path'], label: string): void => {
    if (!isValue(name))
      faults.push({ path, message: `${label} names the value "${name}", which its grid lacks.` });
  };
  for (const { rule, group, path, label } of eachRule(rules)) {
    if (rule.disabled || group.disabled) continue;
    if (rule.outside) check(rule.outside, [...path, 'outside'], label);
    rule.pattern.forEach((row, y) =>
      row.forEach((text, x) => {
        const [term, at] = [readTerm(text), [...path, 'pattern', y, x]];
        if (term?.kind === 'value') check(term.name, at, label);
        if (term?.kind === 'set' && !getKey(rules.sets ?? {}, term.name))
          faults.push({ path: at, message: `${label} names the set "${term.name}", which the file lacks.` });
      }),
    );
  }
  for (const [set, names] of Object.entries(rules.sets ?? {}))
    names.forEach((name, index) => check(name, ['sets', set, index], `The set "${set}"`));
  return faults;
}
