{#- Staging reads again only the parts of the impression log that have changed. A part is about a day of it, and is
    found and checksummed on the values as given, so that the rest is never parsed. Each staged row keeps its part's
    checksum as `part_key`. Rows that share an id are judged together, so they all form one part. -#}

{#- `dbt show` runs no hooks. -#}
{% macro stages_in_parts() %}
    {{ return(ad_effects.is_building() and flags.WHICH != 'show' and ad_effects.log_materialization() == 'incremental') }}
{% endmacro %}


{% macro repeats_part() %}-1{% endmacro %}


{% macro impression_part() %}
    {%- set time = ad_effects.input_columns('impressions').event_at %}
    {%- if time.type in ['date', 'timestamp', 'timestamptz'] %}
        {%- set stamp = ad_effects.zoned_to_utc(time.sql) if time.type == 'timestamptz' else time.sql %}
        {{- ad_effects.checksum(['floor(' ~ ad_effects.epoch_seconds(stamp) ~ ' / 86400)']) }}
    {%- else %}
        {#- Ten characters of a date, or six digits of an epoch number. #}
        {%- set text = ad_effects.as_text(time.sql) %}
        {{- ad_effects.checksum([
            "substr(" ~ text ~ ", 1, case when " ~ text ~ " like '1%' and " ~ text ~ " not like '%:%' then 6 else 10 end)"
        ]) }}
    {%- endif %}
{%- endmacro %}


{#- Ids that only share this number are taken for repeats at first, and told apart when those are sorted. -#}
{% macro impression_id_key(id=none) %}
    {%- set id = id or ad_effects.read_text(ad_effects.input_columns('impressions').impression_id) -%}
    case when {{ id }} is not null then {{ ad_effects.checksum([id]) }} end
{%- endmacro %}


{% macro repeated_impression_ids() %}
    select id_key
    from (select {{ ad_effects.impression_id_key() }} as id_key from {{ ad_effects.input_relation('impressions') }}) as ids
    group by id_key
    having count(id_key) > 1
{% endmacro %}


{% macro impression_parts() %}
    {%- set found = ad_effects.input_columns('impressions') %}
    {%- set values = [ad_effects.input_filter('impressions')] %}
    {%- for column in found.values() %}
        {#- An enum would be hashed by its number, whatever that stands for. #}
        {%- do values.append(ad_effects.as_text(column.sql) if column.type == 'text' else column.sql) %}
    {%- endfor %}
    {#- Reading the same values in another way changes every key. Reading them from another place does not. #}
    {%- set reading = local_md5(
        ad_effects.read_input('impressions') | replace('from ' ~ ad_effects.input_relation('impressions'), '')
        ~ ad_effects.to_local('event_at') ~ ad_effects.event_set_aside(true)
    ) %}
    select
        part,
        {{ ad_effects.checksum(['part', 'sum(checksum)', ad_effects.literal(reading)]) }} as part_key
    from (
        select
            {%- if 'impression_id' in found %}
            case when repeated.id_key is null then given.part else {{ ad_effects.repeats_part() }} end as part,
            {%- else %}
            given.part,
            {%- endif %}
            given.checksum
        from (
            select
                {%- if 'impression_id' in found %}
                {{ ad_effects.impression_id_key() }} as id_key,
                {%- endif %}
                {{ ad_effects.impression_part() }} as part,
                {{ ad_effects.checksum(values) }} as checksum
            from {{ ad_effects.input_relation('impressions') }}
        ) as given
        {%- if 'impression_id' in found %}
        left join ad_effects__repeated_ids as repeated on given.id_key = repeated.id_key
        {%- endif %}
    ) as parted
    group by part
{% endmacro %}


{#- Deletes the staged parts that have changed, and leaves those still to be read in ad_effects__new_parts. -#}
{% macro find_new_parts() %}
    {%- if ad_effects.stages_in_parts() %}
        {%- if ad_effects.has_column('impressions', 'impression_id') %}
    create temporary table ad_effects__repeated_ids as {{ ad_effects.repeated_impression_ids() }};
        {%- endif %}
    create temporary table ad_effects__parts as {{ ad_effects.impression_parts() }};
        {%- if is_incremental() %}
    alter table {{ this }} add column if not exists part_key bigint;
    delete from {{ this }} where coalesce(part_key, -1) not in (select part_key from ad_effects__parts);
        {%- endif %}
    create temporary table ad_effects__new_parts as
    select * from ad_effects__parts
        {%- if is_incremental() %}
    where part_key not in (select distinct part_key from {{ this }})
        {%- endif %}
    {%- endif %}
{% endmacro %}


{% macro forget_parts() %}
    {%- if ad_effects.stages_in_parts() %}
        {%- for name in ['repeated_ids', 'parts', 'new_parts'] %}
    drop table if exists ad_effects__{{ name }};
        {%- endfor %}
    {%- endif %}
{% endmacro %}
