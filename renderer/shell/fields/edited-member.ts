import { KilnError } from '../../../core/base/problem';
import {
  childField,
  fieldAt,
  formatPath,
  validateValue,
  withFieldValue,
  type Field,
} from '../../../core/components';
import { getPath, type Json, type JsonPath } from '../../../core/json/value';
import { applyChange, type Change } from './host';

/**
 * The member of `object` that `path` begins with, after a change at `path`. For fields that the main process does not
 * know, such as a builder's params: they are spelt and checked here, and sent whole.
 */
export function editedMember(
  field: Field,
  object: Json | undefined,
  path: JsonPath,
  change: Change,
): Json | undefined {
  const [name] = path;
  const value = applyChange(change, fieldAt(field, object, path).value);
  const member = getPath(withFieldValue(field, object, path, value), [name]);
  const [issue] = member === undefined ? [] : validateValue(childField(field, undefined, name), member);
  if (issue) throw new KilnError('invalid-field', `${formatPath([name, ...issue.path])} ${issue.message}.`);
  return member;
}
