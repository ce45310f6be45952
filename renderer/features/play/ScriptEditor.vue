<script setup lang="ts">
import { Code, FilePlus2 } from 'lucide-vue-next';
import { computed, onUnmounted, ref, shallowRef, watch } from 'vue';
import { FREE_JSON, kilnScript, type Fields } from '../../../core/components';
import { getKey } from '../../../core/json/value';
import type { Entity } from '../../../core/world';
import { attempt, navigation, on, runAction, useDocument, useProject } from '../../shell/app';
import { ComponentFields } from '../../shell/fields';
import { UiButton } from '../../kit';

const props = defineProps<{ entities: readonly Entity[]; componentKey: string }>();
const document = useDocument();
const project = useProject();

const settings = computed(() =>
  props.entities.map(({ components }) => kilnScript.read(getKey(components, props.componentKey))),
);
/** The script's file, if all the entities have the same one. */
const path = computed(() => {
  const [{ source }] = settings.value;
  if (settings.value.some((other) => other.source !== source)) return undefined;
  return project.index.resolve(source, document.path)?.path;
});

const declared = shallowRef<Fields>({});
const textVersion = ref(0);
onUnmounted(on('scripts.changed', (script) => void (script.path === path.value && textVersion.value++)));
watch(
  [path, textVersion],
  async ([asked]) => {
    const answer = asked === undefined ? undefined : await attempt('play.properties', { path: asked });
    if (asked === path.value) declared.value = answer ?? {};
  },
  { immediate: true },
);

/** A value that the script no longer declares stays in sight, so that it can be removed. */
const fields = computed<Fields>(() => {
  const undeclared = Object.keys(settings.value[0].properties).filter(
    (name) => !Object.hasOwn(declared.value, name),
  );
  return { ...declared.value, ...Object.fromEntries(undeclared.map((name) => [name, FREE_JSON])) };
});
</script>

<template>
  <ComponentFields :entities :component-key :only="['source', 'enabled']" />
  <ComponentFields :entities :component-key :path="['properties']" :fields />
  <div class="ui-row">
    <UiButton v-if="path !== undefined" :icon="Code" @click="navigation.showCode.emit({ path })"
      >Edit Script</UiButton
    >
    <UiButton v-else-if="settings[0].source === ''" :icon="FilePlus2" @click="runAction('entity.newScript')"
      >New Script…</UiButton
    >
  </div>
</template>
