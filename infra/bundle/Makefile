# `sam build` runs this from the repository's root, once for each function in template.yaml.
build-%:
	@python="$$(python3 -m infra.bundle.python313)" && "$$python" -m infra.bundle.package "$(ARTIFACTS_DIR)"
