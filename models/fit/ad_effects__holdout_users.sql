{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

{% set first_day = ad_effects.day_number('cast(campaigns.first_week_start as timestamp)') %}

{% if ad_effects.enabled('targeting') %}
    select
        fit_users.campaign_id,
        members.experiment_id,
        members.user_id,
        members.arm,
        {{ ad_effects.days_since(first_day, ad_effects.to_local('members.window_start')) }} as from_day,
        {{ ad_effects.days_since(first_day, ad_effects.to_local('members.window_end')) }} as to_day
    from {{ ref('ad_effects__fit_users') }} as fit_users
    inner join {{ ref('ad_effects__campaigns') }} as campaigns on fit_users.campaign_id = campaigns.campaign_id
    inner join {{ ref('ad_effects__experiment_users') }} as members on fit_users.user_id = members.user_id
    where exists (
        select 1 from {{ ref('ad_effects__holdouts') }} as holdouts
        where holdouts.campaign_id = fit_users.campaign_id and holdouts.experiment_id = members.experiment_id
    )
{% else %}
    select
        campaign_id,
        {{ ad_effects.as_text('null') }} as experiment_id,
        user_id,
        {{ ad_effects.as_text('null') }} as arm,
        {{ ad_effects.as_double('null') }} as from_day,
        {{ ad_effects.as_double('null') }} as to_day
    from {{ ref('ad_effects__fit_users') }}
    where 1 = 0
{% endif %}
