import js from '@eslint/js';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: "Build elements with dom.js, so that users' text stays text.",
}));

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error', ...markup],
    },
  },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
];
