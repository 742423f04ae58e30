"""Makes the models. The only package that imports TensorFlow."""
