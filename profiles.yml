ad_effects:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('AD_EFFECTS_DATABASE', 'ad_effects.duckdb') }}"
      threads: 1
      keep_open: false
      config_options:
        autoinstall_known_extensions: false
