import { spriteAnimation } from '../../../core/components';
import { defineFeature } from '../../shell/app';
import AnimationEditor from './AnimationEditor.vue';

export default defineFeature(() => ({
  componentEditors: [{ type: spriteAnimation.type, placement: 'replace', component: AnimationEditor }],
}));
