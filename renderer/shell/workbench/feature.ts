import { defineFeature, notices } from '../app';
import { toast } from '../../kit';
import { setActionResolver } from '../../kit/menus';
import { layoutActions } from './dock/actions';
import { generalActions } from './general-actions';
import { menuItemOf } from './menus';
import { useProgress } from './progress';

export default defineFeature(() => {
  useProgress();
  setActionResolver(menuItemOf);
  notices.on(({ severity, message }) => toast(message, { kind: severity }));
  const general = generalActions();
  return {
    // Read late, since there is an action for each panel that the other features add.
    get actions() {
      return [...general, ...layoutActions()];
    },
  };
});
