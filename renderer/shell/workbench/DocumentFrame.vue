<script setup lang="ts">
// Surrounds the viewport: banners above it, and in its place whatever there is to say when nothing can be drawn.
import { FilePlus2, FileSearch, Map as MapIcon } from 'lucide-vue-next';
import { computed } from 'vue';
import { contributions, runAction, useDocuments } from '../app';
import { UiButton, UiEmptyState } from '../../kit';
import FailedDocument from './FailedDocument.vue';
import { useProgress } from './progress';

const documents = useDocuments();
const progress = useProgress();
const banners = contributions('banners');
const covered = computed(() => !documents.editable);
</script>

<template>
  <div class="frame">
    <div class="banners"><component :is="banner" v-for="(banner, index) in banners" :key="index" /></div>
    <div class="stage">
      <div class="scene" :inert="covered"><slot /></div>
      <div v-if="covered" class="cover">
        <FailedDocument
          v-if="documents.active?.failure"
          :path="documents.active.path"
          :failure="documents.active.failure"
        />
        <UiEmptyState v-else-if="progress.current" :title="progress.current.label" />
        <UiEmptyState
          v-else
          :icon="MapIcon"
          title="No scene is open"
          hint="Start a new scene, or double-click one in Assets."
        >
          <UiButton variant="primary" :icon="FilePlus2" @click="runAction('file.newScene')"
            >New Scene</UiButton
          >
          <UiButton :icon="FileSearch" @click="runAction('view.quickOpen')">Go to File</UiButton>
        </UiEmptyState>
      </div>
    </div>
  </div>
</template>

<style scoped>
.frame {
  display: flex;
  flex-direction: column;
  height: 100%;
}
.banners {
  display: grid;
  flex: none;
  gap: var(--space-1);
  max-height: 40%;
  overflow: auto;
}
.banners:has(*) {
  padding: var(--space-1);
}
.stage {
  position: relative;
  flex: 1;
  min-height: 0;
}
.scene,
.cover {
  position: absolute;
  inset: 0;
  isolation: isolate;
}
.cover {
  background: var(--bg-panel);
}
</style>
