{#- Why a row of an event log cannot be used, judged by that row alone. -#}
{% macro event_set_aside(needs_creative=false) -%}
    case
        when not is_selected then 'filtered_out'
        when unreadable is not null then 'unreadable'
        when user_id is null then 'missing_user'
        when event_at is null then 'missing_time'
        {%- if needs_creative %}
        when creative_id is null then 'missing_creative'
        {%- endif %}
    end
{%- endmacro %}


{#- True for all but the first of the rows that share `key`, in `order`. Each campaign that they name
    keeps a row; a row that names none is kept only if no other does. -#}
{% macro is_repeat(key, order) -%}
    (
        row_number() over (partition by {{ key }}, campaign_id order by {{ order }}) > 1
        or (campaign_id is null and count(campaign_id) over (partition by {{ key }}) > 0)
    )
{%- endmacro %}


{#- A site's event log, with ids translated by the id map. An id that is not in the map stays as it is. -#}
{% macro read_site_log(input) %}
    select
        events.*,
        coalesce(id_map.user_id, events.user_id) as person_id
    from ({{ ad_effects.read_input(input) }}) as events
    left join {{ ref('ad_effects__stg_id_map') }} as id_map
        on events.user_id = id_map.site_user_id and id_map.set_aside is null
{% endmacro %}
