tarn_layer(base LIBRARIES CURL::libcurl ICU::uc ICU::i18n)
