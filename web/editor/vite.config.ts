import { defineConfig } from 'vite';

export default defineConfig({
  // The site works from any folder, and `mote edit` serves it under its token.
  base: './',
  build: { target: 'es2022', chunkSizeWarningLimit: 1000, reportCompressedSize: false },
  worker: { format: 'es' },
  optimizeDeps: { exclude: ['mote-particles'] },
  server: { fs: { allow: ['..', '../../effects'] } },
});
