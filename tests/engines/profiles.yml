ad_effects:
  target: postgres
  outputs:
    postgres:
      type: postgres
      host: 127.0.0.1
      port: "{{ env_var('AD_EFFECTS_TEST_PORT', '5432') | as_number }}"
      user: postgres
      password: ""
      dbname: postgres
      schema: ads
      threads: 2
    spark:
      type: spark
      method: session
      host: localhost
      schema: ads
      threads: 2
