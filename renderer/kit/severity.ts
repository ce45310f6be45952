import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-vue-next';

/** How each kind of message looks, wherever it is shown. */
export const SEVERITY = {
  info: { icon: Info, color: 'var(--info)' },
  success: { icon: CircleCheck, color: 'var(--success)' },
  warning: { icon: TriangleAlert, color: 'var(--warning)' },
  error: { icon: CircleAlert, color: 'var(--danger)' },
} as const;
