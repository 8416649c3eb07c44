{#- An incremental panel first deletes what no longer matches its source, and then adds what it lacks.
    It finds both by comparing checksums, so it keeps no state that could go stale and needs no load times. -#}

{#- A select of the `keys` whose rows differ between two relations. `weights` say how many times a row of each counts. -#}
{% macro differing(keys, columns, relations, weights=['1', '1']) %}
    select {{ keys | join(', ') }}
    from (
        {%- for relation in relations %}
        select
            {%- for name, sql in keys.items() %}
            {{ sql }} as {{ name }},
            {%- endfor %}
            {{ '-' if loop.first }}sum({{ weights[loop.index0] }} * {{ ad_effects.checksum(columns) }}) as checksum
        from {{ relation }}
        group by {{ keys.values() | join(', ') }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as checksums
    group by {{ keys | join(', ') }}
    having sum(checksum) != 0
{% endmacro %}


{% macro delete_changed_days(source) %}
    {%- if is_incremental() %}
    delete from {{ this }} as stored
    using ({{ ad_effects.differing(
        {'campaign_id': 'campaign_id', 'whole_day': 'floor(event_day)'},
        ['user_id', 'creative_id', 'event_day', 'is_date', 'week_index', 'cost'],
        [this, '(' ~ source ~ ') as source']
    ) }}) as changed
    where stored.campaign_id = changed.campaign_id and floor(stored.event_day) = changed.whole_day
    {%- endif %}
{% endmacro %}


{#- Later weeks go too, since they count the impressions before them. -#}
{% macro delete_changed_weeks(impressions, campaigns) %}
    {%- if is_incremental() %}
    {%- set dated %}
        (
            select
                impressions.*,
                {{ ad_effects.week_start_date('campaigns.first_week_start', 'impressions.week_index') }} as week_start
            from {{ impressions }} as impressions
            inner join {{ campaigns }} as campaigns on impressions.campaign_id = campaigns.campaign_id
        ) as dated
    {%- endset %}
    delete from {{ this }} as stored
    using (
        select campaign_id, min(week_index) as week_index
        from ({{ ad_effects.differing(
            {'campaign_id': 'campaign_id', 'week_index': 'week_index', 'week_start': 'week_start'},
            ['user_id', 'creative_id'], [this, dated], weights=['impressions', '1']
        ) }}) as weeks
        group by campaign_id
    ) as changed
    where stored.campaign_id = changed.campaign_id and stored.week_index >= changed.week_index
    {%- endif %}
{% endmacro %}
