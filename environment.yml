# Python for `npm run train` and for the baselines that use scikit-learn or gensim. The add-on needs none of it.
name: addressee
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - numpy=2.5
  - scikit-learn=1.9
  - gensim=4.4
  - pytorch-cpu=2.13
  - ruff=0.16
