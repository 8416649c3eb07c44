ad_effects:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('AD_EFFECTS_DATABASE', 'ad_effects.duckdb') }}"
      threads: 1
      keep_open: false
      config_options:
        # Past this DuckDB spills to disk. Its own default is most of the machine.
        memory_limit: "{{ env_var('AD_EFFECTS_MEMORY', '4GB') }}"
        autoinstall_known_extensions: false
