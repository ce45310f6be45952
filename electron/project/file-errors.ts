import { isOutOfMemory, KilnError, memoryError } from '../../core/base/problem';

const CAUSES = new Map<string, readonly [code: string, cause: string]>([
  ['ENOSPC', ['disk-full', 'the disk is full']],
  ['EDQUOT', ['disk-full', 'the disk quota is used up']],
  ['EFBIG', ['disk-full', 'the file would be larger than the disk allows']],
  ['EROFS', ['read-only', 'the disk is read-only']],
  ['EACCES', ['read-only', 'permission is denied']],
  ['EPERM', ['read-only', 'permission is denied']],
  ['EBUSY', ['file-busy', 'another program is holding it']],
  ['ENOENT', ['folder-missing', 'its folder is gone']],
  ['ENOTDIR', ['folder-missing', 'part of its path is not a folder']],
  ['EEXIST', ['folder-missing', 'part of its path is not a folder']],
  ['ELOOP', ['link-loop', 'its symbolic links form a loop']],
  ['ENAMETOOLONG', ['bad-name', 'its name is too long']],
]);

export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

/** Puts a system error into words for the user. */
export function fileError(verb: 'read' | 'write', file: string, error: unknown): KilnError {
  if (error instanceof KilnError) return error;
  if (isOutOfMemory(error)) return memoryError({ file });
  const [code, cause] = CAUSES.get(errorCode(error)) ?? [`${verb}-failed`, (error as Error).message];
  return new KilnError(code, `Cannot ${verb} ${file}: ${cause}.`, { file });
}

export function writing<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw fileError('write', file, error);
  }
}

export function changedMeanwhile(file: string): KilnError {
  return new KilnError('file-changed', 'Another program changed the file during the save.', { file });
}
