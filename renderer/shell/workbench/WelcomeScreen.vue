<script setup lang="ts">
import { ArrowLeft, Flame, Folder, FolderOpen, FolderPlus, Gamepad2 } from 'lucide-vue-next';
import { shallowRef } from 'vue';
import type { ResultOf } from '../../../core/protocol/table';
import { attempt, runAction, useProject } from '../app';
import { UiButton } from '../../kit';
import { welcomeShown } from './welcome';

const project = useProject();
const offers = shallowRef<ResultOf<'shell.welcome'>>();
void attempt('shell.welcome', {}).then((result) => (offers.value = result));
</script>

<template>
  <section class="welcome" aria-label="Welcome">
    <div class="sheet">
      <div class="brand">
        <span class="mark"><Flame :size="30" fill="currentColor" aria-hidden="true" /></span>
        <div>
          <h1>Kiln</h1>
          <p class="ui-muted">Build levels by hand, with code, or both.</p>
        </div>
      </div>
      <div class="start">
        <UiButton variant="primary" :icon="FolderPlus" @click="runAction('file.newProject')"
          >New Project</UiButton
        >
        <UiButton :icon="FolderOpen" @click="runAction('file.openFolder')">Open Folder</UiButton>
        <UiButton
          v-if="project.name !== undefined"
          variant="ghost"
          :icon="ArrowLeft"
          @click="welcomeShown = false"
          >Back to {{ project.name }}</UiButton
        >
      </div>
      <div role="group" aria-label="Recent projects">
        <h2>Recent</h2>
        <button
          v-for="{ path, name } in offers?.recent"
          :key="path"
          type="button"
          class="entry"
          :data-tooltip="path"
          @click="attempt('shell.openRecent', { path })"
        >
          <Folder :size="16" class="ui-muted" aria-hidden="true" />
          <span class="text">
            <strong class="ui-truncate">{{ name }}</strong>
            <span class="ui-muted ui-truncate">{{ path }}</span>
          </span>
        </button>
        <p v-if="offers?.recent.length === 0" class="ui-muted">
          Projects you open are listed here. Any folder can be a project.
        </p>
      </div>
      <div role="group" aria-label="Examples">
        <h2>Examples</h2>
        <button
          v-for="{ id, name, description } in offers?.examples"
          :key="id"
          type="button"
          class="entry card"
          @click="attempt('shell.openExample', { id })"
        >
          <Gamepad2 :size="18" color="var(--accent)" aria-hidden="true" />
          <span class="text">
            <strong>{{ name }}</strong>
            <span class="ui-muted">{{ description }}</span>
          </span>
        </button>
      </div>
    </div>
  </section>
</template>

<style scoped>
.welcome {
  display: flex;
  overflow: auto;
  background: var(--bg-app);
}
.sheet {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: var(--space-5) var(--space-6);
  width: 760px;
  margin: auto;
  padding: var(--space-5) var(--space-5) 64px;
}
.brand,
.start {
  display: flex;
  grid-column: span 2;
  align-items: center;
  gap: var(--space-4);
}
.start {
  --control-height: 34px;
  gap: var(--space-2);
  margin-bottom: var(--space-2);
}
.mark {
  display: grid;
  place-items: center;
  width: 56px;
  height: 56px;
  border-radius: 14px;
  background: var(--accent);
  color: var(--on-accent);
}
h1 {
  font-size: 26px;
  font-weight: 700;
  letter-spacing: -0.02em;
  line-height: 1.2;
}
.brand p {
  font-size: var(--font-size-large);
}
h2 {
  margin-bottom: var(--space-2);
  color: var(--text-muted);
  font-size: var(--font-size);
  font-weight: 600;
}
.entry {
  display: flex;
  align-items: center;
  gap: var(--space-3);
  width: 100%;
  padding: 6px var(--space-2);
  border-radius: 8px;
  text-align: left;
}
.card {
  margin-bottom: var(--space-2);
  padding: var(--space-3);
  background: var(--bg-panel);
  box-shadow: inset 0 0 0 1px var(--border);
}
.entry:hover {
  background: var(--bg-hover);
}
.text {
  display: grid;
  min-width: 0;
}
strong {
  font-weight: 600;
}
</style>
